package org.bellvec.planning;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.backup.OperatorSource;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Objective;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.solver.budget.Column;
import org.bellvec.solver.budget.Pricing;
import org.bellvec.solver.reduction.GraphSolution;
import org.jspecify.annotations.Nullable;

/** Finds and measures policies for column generation. The costs are the budgets' uses, and last the objective. */
final class PolicyPricing implements Pricing, AutoCloseable {
    /**
     * A value at the start.
     *
     * @param aim the error that was asked for
     */
    record Measure(double value, double error, double aim) {}

    private final Criterion criterion;
    private final SolveOptions options;
    private final List<Model> views = new ArrayList<>();
    private final List<Model> copies = new ArrayList<>();
    private final PairCosts costs;
    private final double[] units;
    /** The relative error that measures aim for: about the least that sweeps in doubles can prove. */
    private final double accuracy;
    /** The latest values of each cost, and last of the priced one, which the next solve starts from. */
    private final double[] @Nullable [] latest;

    PolicyPricing(Model model, Criterion criterion, List<String> names, SolveOptions options) {
        this.criterion = criterion;
        this.options = options;
        double perStep = criterion.isAverage() ? 0 : ROUNDOFF / (1 - criterion.discount());
        accuracy = Math.max(Math.clamp(128 * perStep, 1e-12, 1e-11), 8 * perStep);
        latest = new double[names.size() + 2][];
        double[] signs = new double[names.size() + 1];
        Arrays.setAll(signs, index -> index < names.size() ? 1 : -criterion.sign());
        try {
            names.stream().map(model::withRewards).toList().forEach(view -> views.add(packed(view)));
            views.add(packed(model));
            costs = new PairCosts(views, signs);
        } catch (RuntimeException e) {
            copies.forEach(Model::close);
            throw e;
        }
        units = IntStream.range(0, views.size()).mapToDouble(costs::unit).toArray();
    }

    private Model packed(Model view) {
        if (view.unwrap(OperatorSource.class).isPresent()) {
            return view;
        }
        copies.add(copyOf(view));
        return copies.getLast();
    }

    private Model copyOf(Model view) {
        return ModelBuilder.copyOf(
                view, ModelOptions.defaults().withThreads(options.resources().threads()));
    }

    @Override
    public Offer cheapest(double[] prices, double tolerance) {
        Solution best;
        try (Model priced = copyOf(costs.priced(prices))) {
            best = Planner.solve(
                    priced,
                    criterion.minimized(),
                    optionsFor(views.size(), Math.max(tolerance, accuracy * units[prices.length])));
        }
        latest[views.size()] = best.values();
        double[] upper = new double[views.size()];
        for (int index = 0; index < upper.length; index++) {
            Measure measure = measure(index, best.policy());
            // A use leaves room for its own error, and for twice that of the last measure, which must prove the budget
            // kept.
            upper[index] = Rounding.saturate(
                    index < upper.length - 1
                            ? measure.value() + measure.error() + 2.5 * measure.aim()
                            : -criterion.sign() * measure.value() + measure.error());
        }
        return new Offer(new Column(best.policy(), upper), Math.nextDown(best.value() - best.errorBound()));
    }

    private SolveOptions optionsFor(int index, double tolerance) {
        return options.forPart(tolerance, accuracy, latest[index]);
    }

    /** What a policy earns in the rewards of one cost, with their own sign. */
    Measure measure(int index, Policy policy) {
        SolveOptions own = optionsFor(index, accuracy * units[index]);
        Model view = views.get(index);
        double[] values;
        double error;
        if (criterion.isAverage()) {
            // Planner.evaluate would also find the bias, and solve the model to bound the policy's loss.
            try (Problem problem = new Problem(view, criterion.minimized(), own);
                    Graph chain = problem.graph(Objective.Goal.REWARDS, policy)) {
                GraphSolution found = new AverageReward(problem).solve(chain, problem.driver, new double[0]);
                values = Arrays.stream(found.values()).map(value -> 0.0 - value).toArray();
                error = found.error() + 4 * ROUNDOFF * found.magnitude();
            }
        } else {
            Solution found = Planner.evaluate(view, criterion.minimized(), policy, own);
            values = found.values();
            error = found.errorBound();
        }
        latest[index] = values;
        return new Measure(view.start().mean(state -> values[state]), error, own.tolerance(largest(values)));
    }

    /** The policy's values in the model's own rewards. */
    Solution evaluate(Policy policy) {
        int objective = views.size() - 1;
        return Planner.evaluate(views.getLast(), criterion, policy, optionsFor(objective, accuracy * units[objective]));
    }

    static double largest(double[] values) {
        return Arrays.stream(values).map(Math::abs).max().orElseThrow();
    }

    @Override
    public void close() {
        copies.forEach(Model::close);
    }
}
