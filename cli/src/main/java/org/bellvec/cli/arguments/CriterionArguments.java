package org.bellvec.cli.arguments;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.bellvec.cli.Exchange;
import org.bellvec.io.format.Selection;
import org.bellvec.model.Intervals;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.recipe.Support;
import org.bellvec.planning.recipe.Support.Trait;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what a policy is judged by. */
public final class CriterionArguments {
    @Option(
            names = "--discount",
            order = 1,
            paramLabel = "G",
            split = "/",
            description =
                    "Discount each step by G: below 1, or up to 1 with --horizon. solve takes several, as 0.9/0.95/0.99.")
    public List<Double> discounts = new ArrayList<>();

    @Option(
            names = "--discount-rate",
            order = 1,
            paramLabel = "R",
            description = "For a model of rates: what comes at time t counts exp(-R*t).")
    public @Nullable Double discountRate;

    @Option(names = "--horizon", order = 2, paramLabel = "H", description = "Count the rewards of H steps.")
    public @Nullable Integer horizon;

    @Option(
            names = "--within",
            order = 5,
            paramLabel = "T",
            description = "With --reach or --total, for a model of rates: up to the time T.")
    public @Nullable Double within;

    @Option(
            names = {"--minimize", "--minimise"},
            order = 8,
            description = "Treat rewards as costs.")
    public boolean minimize;

    @Option(names = "--total", order = 3, description = "Add up all rewards until the episode ends.")
    public boolean total;

    @Option(
            names = "--until",
            order = 4,
            paramLabel = "LABEL,...",
            description = "With --total: until one of these states, or named sets of them, is reached.")
    public List<String> until = new ArrayList<>();

    @Option(
            names = "--reach",
            order = 5,
            paramLabel = "LABEL,...",
            description = "The probability of reaching one of these, within an optional --horizon.")
    public List<String> reach = new ArrayList<>();

    @Option(
            names = "--avoid",
            order = 5,
            paramLabel = "LABEL,...",
            description = "With --reach: paths through these states do not count.")
    public List<String> avoid = new ArrayList<>();

    @Option(names = "--average", order = 6, description = "The long-run reward a step, or a unit of time.")
    public boolean average;

    @Option(
            names = "--per",
            order = 7,
            paramLabel = "NAME",
            description =
                    "With --average: for each unit of these named rewards, such as a duration. --per steps counts steps.")
    public @Nullable String per;

    @Option(
            names = "--robust",
            order = 9,
            description = "The worst case within the model's intervals, or within --l1-radius.")
    public boolean robust;

    @Option(names = "--optimistic", order = 9, description = "The best case, within the same limits as --robust.")
    public boolean optimistic;

    @Option(
            names = "--l1-radius",
            order = 9,
            paramLabel = "R",
            description =
                    "With --robust or --optimistic: each row may be any distribution over its outcomes within R of it, from 0 to 2.")
    public @Nullable Double radius;

    @Option(
            names = "--temperature",
            order = 9,
            paramLabel = "T",
            description =
                    "Logit choice, under a discount or a horizon: each action has a probability in proportion to exp(Q/T).")
    public @Nullable Double temperature;

    /** The states that the criteria name. */
    public final BitSet named = new BitSet();

    /** Whether the model's file asks the question, and so also says whether it is one of costs. */
    private boolean fromFile;

    /** A file's own discount stands in for --discount, alone or with --horizon. */
    public void takeDefaults(OptionalDouble ownDiscount) {
        if (ownDiscount.isEmpty()
                || discountRate != null
                || within != null
                || !discounts.isEmpty()
                || total
                || !until.isEmpty()
                || !reach.isEmpty()
                || average) {
            return;
        }
        fromFile = horizon == null;
        if (fromFile && ownDiscount.getAsDouble() == 1) {
            total = true;
        } else {
            discounts = List.of(ownDiscount.getAsDouble());
        }
    }

    /** Checks what can be checked before the model is loaded. */
    public void check() {
        if (!avoid.isEmpty() && reach.isEmpty()) {
            throw new IllegalArgumentException("--avoid needs --reach");
        }
        if (within != null && (!(total || !reach.isEmpty()) || !until.isEmpty() || horizon != null)) {
            throw new IllegalArgumentException("--within needs --reach or --total, without --until or --horizon");
        }
        if (within != null && !(within >= 0 && within <= 1e100)) {
            throw new IllegalArgumentException("--within must be from 0 to 1e100, not " + within);
        }
        if (per != null && !average) {
            throw new IllegalArgumentException("--per needs --average");
        }
        if (robust && optimistic) {
            throw new IllegalArgumentException(
                    "give --robust for the worst case or --optimistic for the best, not both");
        }
        if (radius != null && !hasNature()) {
            throw new IllegalArgumentException("--l1-radius needs --robust or --optimistic");
        }
        if (hasNature()) {
            requireSupported(Support.WORST_CASE, natureOption(), "");
        }
        if (temperature != null) {
            requireSupported(Support.LOGIT, "--temperature", "");
        }
        boolean summed = !discounts.isEmpty() || (horizon != null && reach.isEmpty());
        if (Stream.of(summed, total || !until.isEmpty(), !reach.isEmpty(), average, discountRate != null)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new IllegalArgumentException(
                    "give one criterion: --discount G, --horizon H or both; --total; --reach LABEL; --average; or for rates, --discount-rate R");
        }
        if (discounts.size() > 1 && discounts.stream().anyMatch(discount -> discount > 1)) {
            throw new IllegalArgumentException(
                    "--discount takes decimals of at most 1, and / separates several. Write a fraction such as 9/10 as 0.9");
        }
        if (summed) {
            sums();
        }
        if (radius != null && !(radius >= 0 && radius <= 2)) {
            throw new IllegalArgumentException("--l1-radius must be from 0 to 2, not " + radius);
        }
    }

    /** Whether nature picks the probabilities. */
    public boolean hasNature() {
        return robust || optimistic;
    }

    /** The option that asks for that. */
    public String natureOption() {
        return optimistic ? "--optimistic" : "--robust";
    }

    /** Checks the criterion before the model is read, and prepares the loader. */
    public void checkAndPrepare(OptionalDouble ownDiscount, ModelArguments loader) {
        takeDefaults(ownDiscount);
        check();
        prepare(loader);
    }

    /** Tells the loader what this question needs of the model. */
    public void prepare(ModelArguments loader) {
        loader.maximize.refuseWith(minimize);
        loader.needsRewards = reach.isEmpty();
        loader.needsIntervals = hasNature() && radius == null;
        loader.needsOtherRewards |= average && (per == null || unit() != null);
    }

    /** The named rewards of {@code --per}, unless it counts steps. */
    private @Nullable String unit() {
        return per == null || per.equalsIgnoreCase(Selection.STEPS) ? null : per;
    }

    /** For a model that the prepared loader has read. */
    public void requireUnitOfAverage(String name, Model model, ModelArguments loader) {
        boolean hasSteps = model.uniformRate().isEmpty();
        if (per != null && !hasSteps) {
            throw new IllegalArgumentException(
                    name + " is in continuous time, so --average is for each unit of time. Leave out --per");
        }
        if (average && per == null && hasSteps) {
            Durations.refuse(name, model, loader.unusedColumns.names());
        }
        String unit = unit();
        if (unit != null) {
            try {
                // Rewards that could not be read say so when they are first used.
                model.withRewards(unit).summary();
            } catch (IllegalArgumentException e) {
                boolean isText = loader.unusedColumns.names().contains(unit)
                        && !model.rewardNames().contains(unit);
                throw new IllegalArgumentException(
                        "--per " + unit + ": " + (isText ? "that column must hold numbers" : e.getMessage()), e);
            }
            loader.unusedColumns.use(List.of(unit));
        }
    }

    /** Refuses by the library's table, before any model is read. The advice is for a criterion that {@link #hasNature}. */
    public void requireSupported(Support feature, String option, String advice) {
        String refusal = option + " does not work with ";
        if (hasNature()) {
            require(feature, Trait.ROBUST, refusal + natureOption() + advice);
        }
        if (temperature != null) {
            require(feature, Trait.LOGIT, refusal + "--temperature");
        }
        if (unit() != null) {
            require(feature, Trait.PER_UNIT, refusal + "--per " + per);
        }
        if (within != null) {
            require(feature, Trait.TIME_BOUND, refusal + "--within");
        } else if (!reach.isEmpty()) {
            require(
                    feature,
                    horizon == null ? Trait.REACH : Trait.BOUNDED_REACH,
                    refusal + "--reach" + (horizon == null ? " without a horizon" : ""));
        } else if (discountRate != null) {
            require(feature, Trait.DISCOUNT_RATE, refusal + "--discount-rate, in continuous time");
        } else if (total || !until.isEmpty()) {
            require(feature, Trait.TOTAL, refusal + "--total");
        } else if (average) {
            require(feature, Trait.AVERAGE, refusal + "--average");
        } else if (horizon != null) {
            require(feature, Trait.HORIZON, refusal + "--horizon");
        }
    }

    private static void require(Support feature, Trait trait, String refusal) {
        if (!feature.allows(trait)) {
            throw new IllegalArgumentException(refusal + feature.alternatives(trait));
        }
    }

    public void requireOneDiscount(String user) {
        if (discounts.size() > 1) {
            throw new IllegalArgumentException(user + " takes one discount, not " + discounts.size());
        }
    }

    /** For a model that the prepared loader has read. It also checks the unit of an average. */
    public List<Criterion> criteria(String name, Model model, ModelArguments loader, Exchange exchange) {
        named.clear();
        List<Criterion> criteria = criteria(name, model, exchange);
        requireUnitOfAverage(name, model, loader);
        return criteria;
    }

    /** One for each discount, or else the only one. */
    public List<Criterion> criteria(String name, Model model, Exchange exchange) {
        List<Criterion> nominal = nominal(name, model, exchange);
        Double heat = temperature;
        if (heat != null) {
            return nominal.stream()
                    .map(criterion -> criterion.withTemperature(heat))
                    .toList();
        }
        if (!hasNature()) {
            return nominal;
        }
        Double ball = radius;
        if (model.unwrap(Intervals.class).isPresent() == (ball != null)) {
            throw new IllegalArgumentException(
                    ball == null
                            ? natureOption() + " needs intervals, and " + name
                                    + " has none. Give it lower and upper columns, or add --l1-radius R"
                            : name + " has intervals, so " + natureOption() + " takes no --l1-radius");
        }
        return nominal.stream()
                .map(criterion -> optimistic
                        ? (ball == null ? criterion.optimistic() : criterion.optimistic(ball))
                        : (ball == null ? criterion.robust() : criterion.robust(ball)))
                .toList();
    }

    private List<Criterion> nominal(String name, Model model, Exchange exchange) {
        minimize |= model.holdsCosts() && (fromFile || (isChain(model) && reach.isEmpty() && !hasNature()));
        requireKindOfTime(name, model);
        Criterion criterion;
        if (!reach.isEmpty()) {
            criterion = horizon == null
                    ? Criterion.reach(states(reach, model, exchange))
                    : Criterion.reach(states(reach, model, exchange), horizon);
            criterion = criterion.avoiding(states(avoid, model, exchange));
        } else {
            requireFits(name, model, minimize);
            if (until.isEmpty() && !total && !average && discountRate == null) {
                return sums();
            }
            String unit = unit();
            criterion = !until.isEmpty()
                    ? Criterion.totalUntil(states(until, model, exchange))
                    : discountRate != null
                            ? Criterion.discountedAtRate(discountRate)
                            : total
                                    ? Criterion.total()
                                    : unit == null ? Criterion.average() : Criterion.averagePer(unit);
        }
        criterion = within == null ? criterion : criterion.within(within);
        return List.of(minimize ? criterion.minimized() : criterion);
    }

    private BitSet states(List<String> labels, Model model, Exchange exchange) {
        BitSet states = exchange.states(labels, model);
        named.or(states);
        return states;
    }

    /** With nothing to choose, costs need no --minimize. */
    private static boolean isChain(Model model) {
        return model.actions() == 1 && model.actionLabels().name(0).equals("0");
    }

    private void requireKindOfTime(String name, Model model) {
        if (model.uniformRate().isEmpty() && discountRate != null) {
            throw new IllegalArgumentException(
                    "--discount-rate is for a model of rates, and " + name + " has steps. Give --discount G");
        }
        if (model.uniformRate().isEmpty() && within != null) {
            throw new IllegalArgumentException(
                    "--within is for a model of rates, and " + name + " has steps. Give --horizon H");
        }
        if (model.uniformRate().isPresent() && (horizon != null || !discounts.isEmpty())) {
            throw new IllegalArgumentException(name + " is in continuous time, so it has no steps for "
                    + (horizon != null
                            ? "--horizon. Give --average, --discount-rate R, --total or --reach alone, or the last two with --within T"
                            : "--discount. Give --discount-rate R, where R = -ln G discounts a unit of time by G"));
        }
    }

    private List<Criterion> sums() {
        return discounts.isEmpty()
                ? List.of(plain(horizon, null, minimize))
                : discounts.stream()
                        .map(discount -> plain(horizon, discount, minimize))
                        .toList();
    }

    public static Criterion plain(@Nullable Integer horizon, @Nullable Double discount, boolean minimize) {
        Criterion criterion;
        if (horizon != null) {
            criterion = Criterion.finiteHorizon(horizon, discount == null ? 1 : discount);
        } else if (discount == null) {
            throw new IllegalArgumentException("give a criterion: --discount G, --horizon H, or both");
        } else if (discount == 1) {
            throw new IllegalArgumentException(
                    "--discount 1 can make values infinite. Add --horizon H, give a discount below 1, or use --total or --average");
        } else {
            criterion = Criterion.discounted(discount);
        }
        return minimize ? criterion.minimized() : criterion;
    }

    public static void requireFits(String name, Model model, boolean minimize) {
        if (model.holdsCosts() && !minimize) {
            throw holdsCosts(name);
        }
    }

    public static IllegalArgumentException holdsCosts(Object name) {
        return new IllegalArgumentException(name + " holds costs. Add --minimize, or --maximize if more is better");
    }
}
