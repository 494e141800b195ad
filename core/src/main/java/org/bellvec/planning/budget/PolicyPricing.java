package org.bellvec.planning.budget;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.recipe.Answer;
import org.bellvec.planning.recipe.Query;
import org.bellvec.planning.recipe.Recipes;
import org.bellvec.planning.recipe.Settings;
import org.bellvec.runtime.Patience;
import org.bellvec.solver.budget.Column;
import org.bellvec.solver.budget.Pricing;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/** Finds and measures policies for column generation. The costs are the budgets' uses, and last the objective. */
public final class PolicyPricing implements Pricing, AutoCloseable {
    /**
     * A value at the start.
     *
     * @param aim the error that the closest measure asks for
     * @param proof an upper side for the values
     */
    public record Measure(double value, double error, double aim, Witness.Side proof) {}

    private record Found(Policy policy, double value, double error, double largest, Witness witness) {}

    /** From this many transitions, a policy is measured only as closely as the search needs just then. Below, digits cost nothing. */
    private static final long LARGE = 20_000;

    private static final double ROUGHEST = 1e-4;
    /** Errors are a share of the largest value. One this many times the start's may be a penalty that the policy never pays. */
    private static final double DWARFING = 256;

    /** An error more than this many times the one that was asked for is not rounding. */
    private static final double SHORTFALL = 64;

    private final Query criterion;
    private final Settings options;
    private final CostViews views;
    private final CostPlanner planner = new CostPlanner();
    private final PairCosts costs;
    private final double[] units;
    private final double[] roundings;
    private final double[] limits;
    /** The largest value that costs of 1 can have. For a total that is unknown, and 1 stands in where nothing rests on it. */
    private final double duration;
    /** The relative error that measures aim for: about the least that sweeps in doubles can prove. */
    private final double accuracy;

    /** The same for a priced cost, which a steep price makes far larger than the objective. */
    private final double pricedAccuracy;

    private final boolean measuresRoughly;

    private final Patience patience = new Patience();
    /** The latest values of each cost, and last of the priced one, which the next solve starts from. */
    private final double[] @Nullable [] latest;

    /** Each view pays one of the costs. The criterion's sign and terminal values are those of the last. */
    PolicyPricing(List<Model> given, Query criterion, double[] limits, Settings options) {
        this.limits = limits;
        duration = duration(criterion);
        this.criterion = criterion;
        this.options = options;
        double perStep = criterion.kind() == Query.Kind.SUM ? ROUNDOFF * duration : 0;
        accuracy = Math.max(Math.clamp(128 * perStep, 1e-12, 1e-11), 8 * perStep);
        roundings = new double[limits.length];
        latest = new double[limits.length + 2][];
        views = new CostViews(given, -criterion.sign(), options.resources());
        costs = views.costs;
        // A horizon is measured in one pass, however closely.
        measuresRoughly =
                model().summary().transitions() >= LARGE && criterion.horizon().isEmpty();
        pricedAccuracy = measuresRoughly ? accuracy : Math.max(accuracy / 8, 8 * perStep);
        units = IntStream.range(0, views.size())
                .mapToDouble(index -> costs.unit(index) / Math.max(1, criterion.discountRate()))
                .toArray();
    }

    private static double duration(Query criterion) {
        if (criterion.discountRate() > 0) {
            return 1 / criterion.discountRate();
        }
        double discounted = 1 / (1 - criterion.discount());
        return criterion.kind() != Query.Kind.SUM
                ? 1
                : criterion.horizon().isPresent() ? Math.min(discounted, criterion.steps()) : discounted;
    }

    /** The packed model that pays the objective. */
    Model model() {
        return views.objective();
    }

    @Override
    public Offer cheapest(double[] prices, double tolerance) {
        Found best = minimize(prices, Math.max(tolerance, accuracy * units[prices.length]));
        double share =
                measuresRoughly ? Math.max(accuracy, Math.min(ROUGHEST, tolerance / 8 / pricedSize(prices))) : accuracy;
        double[] upper = new double[views.size()];
        int objective = views.size() - 1;
        double unpriced = best.value() + best.error();
        for (int index = 0; index < objective; index++) {
            Measure use = measure(index, best.policy(), share);
            // A use leaves room for its own error, and for twice that of the last measure, which must prove the budget
            // kept.
            upper[index] = Rounding.saturate(use.value() + use.error() + 2.5 * use.aim());
            unpriced -= index < prices.length ? prices[index] * (use.value() - use.error()) : 0;
        }
        if (measuresRoughly && prices.length == objective && latest[objective] != null) {
            // The priced cost less the priced uses is close enough, and spares an evaluation.
            upper[objective] = Rounding.saturate(unpriced);
        } else {
            Measure own = measure(objective, best.policy(), share);
            upper[objective] = Rounding.saturate(-criterion.sign() * own.value() + own.error());
        }
        return new Offer(
                new Column(best.policy(), upper),
                Math.nextDown(best.value() - best.error()),
                best.witness().upper());
    }

    /** Lower costs still give a lower bound, so penalties that the policy avoids are capped where their errors would matter. */
    private Found minimize(double[] prices, double tolerance) {
        Found best = minimize(prices, tolerance, Double.POSITIVE_INFINITY);
        if (best.error() <= tolerance || !isDwarfed(best, prices.length)) {
            return best;
        }
        double cap = DWARFING
                * Math.max(units[prices.length], costs.largest(prices, costs.usedBy(best.policy(), criterion)));
        if (cap * duration >= best.largest()) {
            return best;
        }
        latest[views.size()] = null;
        Found capped = minimize(prices, tolerance, cap);
        return costs.largest(prices, costs.usedBy(capped.policy(), criterion)) < cap ? capped : best;
    }

    private Found minimize(double[] prices, double tolerance, double cap) {
        try (Model priced = views.paying(costs.priced(prices, cap))) {
            Query least = leastOf(prices.length == limits.length ? -criterion.sign() : 0);
            return plan(
                    priced,
                    least,
                    views.size(),
                    null,
                    options.forPart(tolerance, pricedAccuracy, latest[views.size()]));
        }
    }

    /** The criterion, minimised, with its terminal values times a factor. */
    private Query leastOf(double factor) {
        double[] terminal = criterion.terminalValues();
        Query least = criterion.minimizing(true);
        return terminal == null
                ? least
                : least.endingWith(
                        Arrays.stream(terminal).map(value -> factor * value).toArray());
    }

    private Query criterionOf(int index) {
        return leastOf(index == limits.length ? 1 : 0);
    }

    private boolean isDwarfed(Found found, int index) {
        return !options.resources().interrupted()
                && found.largest() > DWARFING * Math.max(units[index], Math.abs(found.value()) - found.error());
    }

    /** About the largest value of the costs that are summed at these prices. Infinite until they have been measured. */
    private double pricedSize(double[] prices) {
        double size = 0;
        for (int index = 0; index <= prices.length; index++) {
            double[] values = latest[index];
            if (values == null) {
                return Double.POSITIVE_INFINITY;
            }
            size += (index < prices.length ? prices[index] : 1) * Math.max(units[index], largest(values));
        }
        return size;
    }

    /** What a policy earns in the rewards of one cost, with their own sign, as closely as can be proven. */
    Measure measure(int index, Policy policy) {
        return measure(index, policy, accuracy);
    }

    private Measure measure(int index, Policy policy, double share) {
        patience.spend(views.objective().summary().transitions());
        Found found = plan(
                views.get(index),
                criterionOf(index),
                index,
                policy,
                options.forPart(share * units[index], share, latest[index]));
        found = isDwarfed(found, index) ? withoutUnusedPairs(index, found, share) : found;
        double aim = aim(index, found.largest(), share == accuracy ? found.error() : 0);
        if (index < limits.length) {
            // What is rounding beside a penalty is not rounding beside the limit.
            double scale = DWARFING * Math.max(units[index] * duration, Math.abs(limits[index]));
            roundings[index] =
                    Math.max(roundings[index], Math.min(aim, aim / Math.max(units[index], found.largest()) * scale));
        }
        return new Measure(
                found.value(), found.error(), aim, found.witness().lower().negated());
    }

    /** The error that the closest measure asks for. A long horizon or total may not get there, and then its own error counts. */
    double aim(int index, double largest, double error) {
        double asked = accuracy * Math.max(units[index], largest);
        boolean bounded = criterion.horizon().isPresent() || criterion.kind() == Query.Kind.UNTIL;
        return bounded ? Math.clamp(2 * error, asked, SHORTFALL * asked) : asked;
    }

    /** For a solve of one cost as closely as can be proven. */
    Settings closest(int index) {
        return options.forPart(accuracy * units[index], accuracy, null);
    }

    /** For a solve of a priced cost. */
    Settings closeTo(double tolerance) {
        return options.forPart(tolerance, pricedAccuracy, null);
    }

    /** The start has the same value if the pairs that it never leads to pay nothing. */
    private Found withoutUnusedPairs(int index, Found whole, double share) {
        BitSet used = costs.usedBy(whole.policy(), criterion);
        double most = costs.largest(index, used) * duration;
        if (most >= whole.largest() / 2 || (criterion.kind() == Query.Kind.UNTIL && costs.rounding(index) > 0)) {
            return whole;
        }
        try (Model own = views.paying(costs.only(index, used))) {
            Found found = plan(
                    own, criterionOf(index), index, whole.policy(), options.forPart(share * units[index], share, null));
            return new Found(
                    whole.policy(),
                    found.value(),
                    found.error() + 1.01 * costs.rounding(index) * most,
                    found.largest(),
                    withinUsed(found.witness(), used));
        }
    }

    /** A measure needs the lower side alone, since it minimises. */
    private Witness withinUsed(Witness witness, BitSet usedPairs) {
        return options.needsWitness() && criterion.horizon().isEmpty()
                ? new Witness(
                        witness.lower()
                                .within(
                                        costs.statesOf(usedPairs),
                                        views.objective().states()),
                        Witness.NONE.upper())
                : witness;
    }

    @Override
    public double rounding(int budget) {
        return roundings[budget];
    }

    /** Evaluates the given policy, or else minimises, and keeps the values under this index. */
    private Found plan(Model view, Query least, int index, @Nullable Policy given, Settings settings) {
        CostPlanner.Planned planned = planner.plan(view, least, index, given, settings);
        double[] values = planned.values();
        latest[index] = values;
        return new Found(
                planned.policy(),
                view.start().mean(state -> values[state]),
                planned.error(),
                largest(values),
                planned.witness());
    }

    /** The policy's values in the model's own rewards. */
    Answer evaluate(Policy policy) {
        int objective = views.size() - 1;
        return Recipes.evaluate(
                views.objective(),
                criterion,
                policy,
                options.forPart(
                        accuracy * units[objective], accuracy, criterion.isAverage() ? null : latest[objective]));
    }

    /** The largest finite size. */
    public static double largest(double[] values) {
        return Arrays.stream(values)
                .map(Math::abs)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    @Override
    public void close() {
        views.close();
    }
}
