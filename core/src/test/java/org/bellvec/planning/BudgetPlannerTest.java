package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.testing.ExactChain;
import org.bellvec.testing.PolicyChain;
import org.bellvec.testing.Ratio;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The oracle values every deterministic policy in exact fractions, and tries every mixture of up to three of them. */
class BudgetPlannerTest {
    private static final double NO_LIMIT = 1e200;

    /** A table with the budgets a and b. A point is a policy's use of each, and then its objective as a cost. */
    private static final class Case {
        final Table table;
        final Criterion criterion;
        final double[][] costs = new double[2][];
        final Model model;
        final List<double[]> points = new ArrayList<>();
        final Random random;
        /** Whether some policy's gain differs between states. */
        boolean canSettleApart;

        Case(long seed) {
            table = Table.random(seed, 4, 3, 0);
            random = new Random(seed * 7919);
            int pairs = table.states * table.actions;
            Criterion most = seed % 3 == 0 ? Criterion.average() : Criterion.discounted(seed % 3 == 1 ? 0.875 : 0.999);
            criterion = random.nextBoolean() ? most : most.minimized();
            costs[0] = random.ints(pairs, 0, 4).asDoubleStream().toArray();
            costs[1] = random.ints(pairs, -300, 900).asDoubleStream().toArray();
            model = table.toModel()
                    .withNamedRewards("a", (_, state, action, _) -> costs[0][state * table.actions + action])
                    .withNamedRewards("b", (_, state, action, _) -> costs[1][state * table.actions + action]);
            addPoints(new int[table.states], 0);
        }

        private void addPoints(int[] actions, int state) {
            if (state == actions.length) {
                double[] point = pointOf(Policy.of(actions));
                if (points.stream().noneMatch(other -> dominates(other, point))) {
                    points.removeIf(other -> dominates(point, other));
                    points.add(point);
                }
                return;
            }
            for (int action : table.rows(0, state).isEmpty()
                    ? List.of(Policy.NO_ACTION)
                    : table.rows(0, state).keySet()) {
                actions[state] = action;
                addPoints(actions, state + 1);
            }
        }

        private static boolean dominates(double[] p, double[] q) {
            return p[0] <= q[0] && p[1] <= q[1] && p[2] <= q[2];
        }

        double sign() {
            return criterion.minimizes() ? 1 : -1;
        }

        double[] pointOf(Policy policy) {
            return IntStream.range(0, 3)
                    .mapToDouble(index -> {
                        ExactChain chain = PolicyChain.of(
                                table,
                                policy,
                                _ -> false,
                                (state, action, outcome) -> index == 2
                                        ? sign() * outcome.reward()
                                        : costs[index][state * table.actions + action]);
                        canSettleApart |= criterion.isAverage()
                                && Arrays.stream(chain.gain(), 0, table.states)
                                                .distinct()
                                                .count()
                                        > 1;
                        return (criterion.isAverage() ? chain.gain() : chain.discounted(Ratio.of(criterion.discount())))
                                [0].toDouble();
                    })
                    .toArray();
        }

        /** The least of one coordinate among the mixtures within both limits. */
        double least(int index, double limitA, double limitB) {
            double least = Double.POSITIVE_INFINITY;
            for (int i = 0; i < points.size(); i++) {
                double[] p = points.get(i);
                List<double[]> corners = new ArrayList<>(List.of(p));
                for (int j = 0; j < i; j++) {
                    double[] q = points.get(j);
                    corners.add(mix(p, q, (limitA - p[0]) / (q[0] - p[0]), p, 0));
                    corners.add(mix(p, q, (limitB - p[1]) / (q[1] - p[1]), p, 0));
                    for (double[] r : points.subList(0, j)) {
                        double area = (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
                        corners.add(mix(
                                p,
                                q,
                                ((limitA - p[0]) * (r[1] - p[1]) - (limitB - p[1]) * (r[0] - p[0])) / area,
                                r,
                                ((q[0] - p[0]) * (limitB - p[1]) - (q[1] - p[1]) * (limitA - p[0])) / area));
                    }
                }
                for (double[] corner : corners) {
                    if (corner[0] <= limitA + 1e-15 * (1 + Math.abs(limitA))
                            && corner[1] <= limitB + 1e-15 * (1000 + Math.abs(limitB))) {
                        least = Math.min(least, corner[index]);
                    }
                }
            }
            return least;
        }

        private static double[] mix(double[] p, double[] q, double ofQ, double[] r, double ofR) {
            boolean convex = ofQ >= 0 && ofR >= 0 && ofQ + ofR <= 1;
            return IntStream.range(0, 3)
                    .mapToDouble(i -> convex ? p[i] + ofQ * (q[i] - p[i]) + ofR * (r[i] - p[i]) : Double.NaN)
                    .toArray();
        }

        /** A limit from the least use up to the greatest. */
        double limit(int index, double least) {
            double most =
                    points.stream().mapToDouble(point -> point[index]).max().orElseThrow();
            return least + 1e-3 + 0.6 * random.nextDouble() * Math.max(0, most - least);
        }
    }

    static LongStream seeds() {
        return LongStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void findsTheBestMixture(long seed) {
        Case given = new Case(seed);
        double limitA = given.limit(0, given.least(0, NO_LIMIT, NO_LIMIT));
        double leastB = given.least(1, limitA, NO_LIMIT);
        check(given, Map.of("a", limitA));
        check(given, Map.of("a", limitA, "b", given.limit(1, leastB)));

        Map<String, Double> tooTight = Map.of("a", limitA, "b", leastB - 0.5);
        InfeasibleBudgetException refusal = catchThrowableOfType(
                InfeasibleBudgetException.class, () -> BudgetPlanner.solve(given.model, given.criterion, tooTight));
        assertThat(refusal.name()).isEqualTo("b");
        assertThat(refusal.least())
                .isCloseTo(leastB, within(1e-6 * (1000 + Math.abs(leastB))))
                .isGreaterThan(leastB - 1e-9);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void meetsALimitThatIsExactlyTheLeastUse(long seed) {
        Case given = new Case(seed);
        check(given, Map.of("a", Math.nextUp(given.least(0, NO_LIMIT, NO_LIMIT))));
    }

    private static void check(Case given, Map<String, Double> limits) {
        BudgetedSolution found;
        try {
            found = BudgetPlanner.solve(given.model, given.criterion, limits);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageContaining("settle in different sets");
            assertThat(given.criterion.isAverage()).isTrue();
            assertThat(given.canSettleApart).isTrue();
            return;
        }
        // At the very edge, a steep price can magnify the rounding of a use past the tolerance.
        assertThat(found.converged() || (found.excess("a") > 0 && found.errorBound() < 1e-8 * Math.abs(found.value())))
                .as("%s %s", given.criterion, found)
                .isTrue();
        double limitA = limits.get("a");
        double limitB = limits.getOrDefault("b", NO_LIMIT);
        double best = given.least(2, limitA, limitB);
        double[] own = given.pointOf(found.policy());
        double noise = 1e-13 * (1 + Math.abs(best));
        assertThat(given.sign() * found.value()).isCloseTo(own[2], within(found.errorBound() + noise));
        assertThat(given.sign() * found.dualBound()).isLessThanOrEqualTo(best + noise);
        assertThat(own[2]).isLessThanOrEqualTo(best + found.policyLossBound() + noise);
        double relaxed =
                given.least(2, limitA + found.excess("a"), limitB + (limits.size() > 1 ? found.excess("b") : 0));
        assertThat(given.sign() * found.value()).isCloseTo(relaxed, within(found.errorBound() + noise));
        limits.forEach((name, limit) -> {
            double use = own[name.equals("a") ? 0 : 1];
            assertThat(use).isLessThanOrEqualTo(limit + found.excess(name));
            assertThat(found.use(name)).isCloseTo(use, within(1e-8 * (1000 + Math.abs(use))));
            for (double change : new double[] {-0.25, 0.25}) {
                double moved = name.equals("a")
                        ? given.least(2, limitA + change, limitB)
                        : given.least(2, limitA, limitB + change);
                assertThat(moved)
                        .isGreaterThanOrEqualTo(
                                given.sign() * found.dualBound() - change * found.shadowPrice(name) - noise);
            }
        });
    }

    private static Model scattered(int states) {
        Model model = Catalog.create("garnet:states=" + states + ",actions=4,branching=5");
        for (int index = 0; index < 3; index++) {
            double[] costs = new Random(index).doubles(4L * states).toArray();
            model = model.withNamedRewards("c" + index, (_, state, action, _) -> costs[4 * state + action]);
        }
        return model;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.95, 1})
    void aLargeModelClosesItsGapWithTheSameBitsOnAnyThreads(double discount) {
        Model model = scattered(1100);
        Criterion criterion = discount == 1 ? Criterion.average() : Criterion.discounted(discount);
        double limit = discount == 1 ? 0.42 : 8.4;
        Map<String, Double> limits = Map.of("c0", limit, "c1", limit);
        BudgetedSolution found = BudgetPlanner.solve(
                model, criterion, limits, SolveOptions.defaults().withThreads(1));
        assertThat(found.converged()).isTrue();
        assertThat(found.dualBound() - found.value()).isBetween(-1e-9, 1e-6);
        for (String name : limits.keySet()) {
            Solution use = Planner.evaluate(model.withRewards(name), criterion, found.policy());
            assertThat(use.value()).isBetween(limit - 1e-4, limit + use.errorBound());
        }
        assertThat(BudgetPlanner.solve(
                                model,
                                criterion,
                                limits,
                                SolveOptions.defaults().withThreads(3))
                        .value())
                .isEqualTo(found.value());
    }

    @Test
    void anEarlyStopKeepsAValidBound() {
        Model model = scattered(60);
        Map<String, Double> limits = Map.of("c0", 4.3, "c1", 4.3, "c2", 4.6);
        double best =
                BudgetPlanner.solve(model, Criterion.discounted(0.9), limits).value();
        for (int most = 1; most < 12; most++) {
            BudgetedSolution early = BudgetPlanner.solve(
                    model,
                    Criterion.discounted(0.9),
                    limits,
                    SolveOptions.defaults().withMaxIterations(most));
            assertThat(early.status()).isEqualTo(Status.ITERATION_LIMIT);
            assertThat(early.dualBound()).isGreaterThanOrEqualTo(best - 1e-9);
        }
    }

    @Test
    void aLimitOfZeroAdmitsEveryPolicyThatUsesNothing() {
        // State 2 is out of reach of careful policies, but what they would use there enters the rounding of their
        // measures.
        Model model = ModelBuilder.of(3, 3)
                .transition(0, 0, 1, 1, 0)
                .transition(0, 1, 1, 1, 5)
                .transition(0, 2, 2, 1, 9)
                .transition(1, 0, 1, 1, 0)
                .transition(2, 0, 2, 1, 0)
                .transition(2, 1, 2, 1, 1)
                .build()
                .withNamedRewards("risk", (_, state, action, _) -> state == 2 ? 1 + 9 * action : 0)
                .withNamedRewards("delay", (_, state, action, _) -> state == 0 && action == 0 ? 1 : 0);
        BudgetedSolution found =
                BudgetPlanner.solve(model, Criterion.discounted(0.99), Map.of("risk", 0.0, "delay", 0.0));
        assertThat(found.converged()).isTrue();
        assertThat(found.value()).isCloseTo(5, within(1e-9));

        Model forest =
                Catalog.create("forest:states=7000").withNamedRewards("age", (_, state, _, _) -> state > 5000 ? 1 : 0);
        BudgetedSolution young = BudgetPlanner.solve(forest, Criterion.average(), Map.of("age", 0.0));
        assertThat(young.converged()).isTrue();
        assertThat(young.value()).isCloseTo(9.0 / 19, within(1e-6));
    }

    /** In state 0, working slowly pays 1 and uses 1, and working fast pays 3 and uses 5. A third action leads to a penalty for ever. */
    private static Model withPenalty(double penalty, double rewardThere) {
        return ModelBuilder.of(2, 3)
                .transition(0, 0, 0, 1, 1)
                .transition(0, 1, 0, 1, 3)
                .transition(0, 2, 1, 1, 0)
                .transition(1, 0, 1, 1, rewardThere)
                .build()
                .withNamedRewards("fuel", (_, state, action, _) -> state == 1 ? penalty : action == 1 ? 5 : 1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e6, 1e9, 1e12, 1e15})
    void aPenaltyThatIsAvoidedCostsNoDigits(double penalty) {
        Model model = withPenalty(penalty, 0);
        for (Criterion criterion : List.of(Criterion.discounted(0.875), Criterion.average())) {
            double steps = criterion.isAverage() ? 1 : 8;
            BudgetedSolution found = BudgetPlanner.solve(model, criterion, Map.of("fuel", 3 * steps));
            assertThat(found.converged()).isTrue();
            assertThat(found.value()).isCloseTo(2 * steps, within(found.errorBound()));
            assertThat(found.errorBound()).isLessThan(1e-6);
            assertThat(found.use("fuel")).isCloseTo(3 * steps, within(1e-8));
            assertThat(found.excess("fuel")).isLessThan(1e-8);
            assertThat(found.shadowPrice("fuel")).isCloseTo(0.5, within(1e-6));

            InfeasibleBudgetException refusal = catchThrowableOfType(
                    InfeasibleBudgetException.class,
                    () -> BudgetPlanner.solve(model, criterion, Map.of("fuel", 0.999 * steps)));
            assertThat(refusal.least()).isCloseTo(steps, within(1e-8));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e6, 1e9, 1e12, 1e15})
    void aTemptingPenaltyNeverPassesForRounding(double penalty) {
        BudgetedSolution found =
                BudgetPlanner.solve(withPenalty(penalty, 9), Criterion.discounted(0.875), Map.of("fuel", 24.0));
        assertThat(found.dualBound()).isGreaterThanOrEqualTo(16);
        assertThat(found.value()).isCloseTo(16, within(1e-3));
        assertThat(found.use("fuel")).isCloseTo(24, within(1e-4));
        assertThat(found.converged() && found.excess("fuel") > 1e-6).isFalse();
    }

    @Test
    void usingNothingIsNoExcessOverALimitOfZero() {
        Model model = withPenalty(0, 0).withNamedRewards("risk", (_, _, _, _) -> 0);
        assertThat(BudgetPlanner.solve(model, Criterion.discounted(0.875), Map.of("risk", 0.0))
                        .excess("risk"))
                .isZero();
    }

    @Test
    void refusesAnAverageThatNoStationaryPolicyEarns() {
        // Staying in state 0 for ever pays and costs 1. Half of that takes one draw at the start: any chance to leave
        // is certain.
        Model model = ModelBuilder.of(2, 2)
                .transition(0, 0, 0, 1, 1)
                .transition(0, 1, 1, 1, 0)
                .transition(1, 0, 1, 1, 0)
                .build()
                .withRewardName("fuel");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BudgetPlanner.solve(model, Criterion.average(), Map.of("fuel", 0.5)))
                .withMessageContainingAll("0.5", "settle in different sets");
    }
}
