package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.testing.Oracle;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The oracle is the limit of exact discounted values: V tends to the total, and (1 − γ)V to the gain. */
class UndiscountedTest {
    private static final double GAP = 0x1p-53;
    private static final double HUGE = 1e9;

    /** Probabilities in eighths, so that rows sum to 1 exactly. Many rewards are 0, which makes free loops. */
    private static Table table(long seed, int lowest, int highest) {
        Random random = new Random(seed * 0x9e3779b97f4a7c15L);
        Table table = new Table(1 + random.nextInt(12), 3, 0);
        for (int state = 0; state < table.states; state++) {
            for (int action = random.nextInt(12) == 0 ? 3 : random.nextInt(3); action < 3; action++) {
                double reward = random.nextInt(3) == 0 ? 0 : lowest + random.nextInt(highest - lowest + 1);
                for (int left = 8, share; left > 0; left -= share) {
                    share = random.nextBoolean() ? left : 1 + random.nextInt(left);
                    int next = random.nextInt(3) == 0
                            ? Math.min(table.states - 1, state + random.nextInt(3))
                            : random.nextInt(table.states);
                    table.add(
                            0,
                            state,
                            action,
                            new Table.Outcome(next, share / 8.0, reward, random.nextInt(seed % 2 == 0 ? 3 : 12) == 0));
                }
            }
        }
        return table;
    }

    private static double[] limit(Table table, boolean minimize, Policy policy, double scale) {
        Oracle oracle = new Oracle(table, 1 - GAP, minimize);
        return Arrays.stream(policy == null ? oracle.discountedOptimum() : oracle.discounted(policy::probability))
                .mapToDouble(value -> value.doubleValue() * scale)
                .map(value -> Math.abs(value) > HUGE ? value * Double.POSITIVE_INFINITY : value)
                .toArray();
    }

    private static void assertClose(double[] found, double[] expected, double bound, long seed) {
        for (int state = 0; state < found.length; state++) {
            assertThat(found[state])
                    .as("seed %d, state %d", seed, state)
                    .isCloseTo(expected[state], within(bound + 1e-9));
        }
    }

    /** The optimum, the returned policy's true values, and the evaluation of that policy and of a random one. */
    private static void check(
            Table table, Criterion plain, Function<Policy, double[]> oracle, boolean minimize, long seed) {
        Model model = table.toModel();
        Criterion criterion = minimize ? plain.minimized() : plain;
        Solution solution = Planner.solve(model, criterion);
        assertThat(solution.converged()).as("seed %d", seed).isTrue();
        double[] optimum = oracle.apply(null);
        assertClose(solution.values(), optimum, solution.errorBound(), seed);
        assertClose(oracle.apply(solution.policy()), optimum, solution.policyLossBound(), seed);
        double[][] even = new double[table.states][3];
        for (int state = 0; state < table.states; state++) {
            for (int action : table.rows(0, state).keySet()) {
                even[state][action] = table.rows(0, state).size() == 1
                        ? 1
                        : action == 2 || table.rows(0, state).size() == 2 ? 0.5 : 0.25;
            }
        }
        for (Policy policy : List.of(solution.policy(), Policy.random(even))) {
            Solution evaluated = Planner.evaluate(model, criterion, policy);
            assertClose(evaluated.values(), oracle.apply(policy), evaluated.errorBound(), seed);
            if (Double.isFinite(evaluated.policyLossBound())) {
                assertClose(oracle.apply(policy), optimum, evaluated.policyLossBound(), seed);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0,3,false", "0,3,true", "-3,0,false", "-3,0,true"})
    void totalRewardOfOneSign(int lowest, int highest, boolean minimize) {
        for (long seed = 0; seed < 150; seed++) {
            Table table = table(seed, lowest, highest);
            check(table, Criterion.total(), policy -> limit(table, minimize, policy, 1), minimize, seed);
        }
    }

    @Test
    void totalRewardOfBothSignsIsRightOrRefusedByState() {
        int solved = 0;
        for (long seed = 0; seed < 400; seed++) {
            Table table = table(seed, -6, 2);
            try {
                check(table, Criterion.total(), policy -> limit(table, false, policy, 1), false, seed);
                solved++;
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageContaining("from state '");
            }
        }
        assertThat(solved).isBetween(200, 399);
    }

    /** The model with the target made an ending, and other rewards. */
    private static Table towards(Table table, int target, boolean paysOnArrival, double missing) {
        Table ending = new Table(table.states, 3, 0);
        for (int i = 0; i < table.states; i++) {
            int state = i;
            table.rows(0, state)
                    .forEach((action, outcomes) -> outcomes.forEach(outcome -> {
                        boolean arrives = state == target || outcome.next() == target;
                        boolean misses = !arrives
                                && (outcome.done()
                                        || table.rows(0, outcome.next()).isEmpty());
                        double reward = paysOnArrival
                                ? (arrives ? 1 : 0)
                                : state == target ? 0 : outcome.reward() + (misses ? missing : 0);
                        ending.add(
                                0,
                                state,
                                action,
                                new Table.Outcome(
                                        outcome.next(), outcome.probability(), reward, arrives || outcome.done()));
                    }));
        }
        return ending;
    }

    private static BitSet only(int state) {
        BitSet set = new BitSet();
        set.set(state);
        return set;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void reachability(boolean minimize) {
        for (long seed = 0; seed < 200; seed++) {
            Table table = table(seed, -3, 3);
            int target = table.states / 2;
            Table paying = towards(table, target, true, 0);
            check(
                    table,
                    Criterion.reach(only(target)),
                    policy -> {
                        double[] values = limit(paying, minimize, policy, 1);
                        values[target] = 1;
                        return values;
                    },
                    minimize,
                    seed);

            Criterion bounded = Criterion.reach(only(target), 3);
            Solution solution = Planner.solve(table.toModel(), minimize ? bounded.minimized() : bounded);
            BigDecimal[] expected = new Oracle(paying, 1, minimize).finite(3, new double[table.states], null)[0];
            expected[target] = BigDecimal.ONE;
            assertClose(
                    solution.values(),
                    Arrays.stream(expected).mapToDouble(BigDecimal::doubleValue).toArray(),
                    0,
                    seed);
        }
    }

    /** With every reward above 0, a policy that never ends has an infinite total of its own. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rewardUntilATarget(boolean minimize) {
        for (long seed = 1; seed < 400; seed += 2) {
            Table drawn = table(seed, 0, 3);
            Table table = new Table(drawn.states, 3, 0);
            IntStream.range(0, drawn.states)
                    .forEach(state -> drawn.rows(0, state)
                            .forEach((action, outcomes) -> outcomes.forEach(o -> table.add(
                                    0,
                                    state,
                                    action,
                                    new Table.Outcome(o.next(), o.probability(), o.reward() + 1, o.done())))));
            Table ending = towards(table, 0, false, 1e18);
            check(
                    table,
                    Criterion.totalUntil(only(0)),
                    policy -> {
                        double[] values = limit(ending, minimize, policy, 1);
                        Arrays.setAll(
                                values,
                                state -> state > 0 && table.rows(0, state).isEmpty()
                                        ? Double.POSITIVE_INFINITY
                                        : values[state]);
                        return values;
                    },
                    minimize,
                    seed);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void averageRewardByStateWithItsBias(boolean minimize) {
        for (long seed = 0; seed < 250; seed++) {
            Table table = table(seed, -3, 3);
            check(table, Criterion.average(), policy -> limit(table, minimize, policy, GAP), minimize, seed);
            Solution solution = Planner.solve(table.toModel(), Criterion.average());
            for (int state = 0; state < table.states; state++) {
                int action = solution.policy().action(0, state);
                assertThat(action < 0 ? 0 : solution.q(0, state, action))
                        .as("seed %d", seed)
                        .isCloseTo(solution.bias(state), within(1e-5));
            }
        }
    }

    @Test
    void aFreeLoopIsWorthNothingAndCannotStandInForTheTarget() {
        Model model = ModelBuilder.of(3, 2)
                .transition(0, 0, 1, 1)
                .transition(1, 0, 0, 1)
                .transition(1, 1, 2, 1, 5)
                .build();
        assertThat(Planner.solve(model, Criterion.total().minimized()).value()).isZero();
        assertThat(Planner.solve(model, Criterion.totalUntil(only(2))).value()).isInfinite();
        for (Criterion criterion :
                List.of(Criterion.total(), Criterion.totalUntil(only(2)).minimized())) {
            Solution solution = Planner.solve(model, criterion);
            assertThat(solution.value()).isEqualTo(5);
            assertThat(solution.policy().action(0, 1)).isEqualTo(1);
        }
    }

    @Test
    void whereAllGainsTieThePolicyTakesTheBestWay() {
        Model grid = Catalog.create("grid:size=8");
        Solution average = Planner.solve(grid, Criterion.average());
        double shortest = Planner.solve(grid, Criterion.total()).value();
        assertThat(average.bias(0)).isCloseTo(shortest, within(1e-5));
        assertThat(Planner.evaluate(grid, Criterion.total(), average.policy()).value())
                .isCloseTo(shortest, within(1e-5));
    }

    @Test
    void knownAverages() {
        assertThat(Planner.solve(Catalog.create("forest:states=3"), Criterion.average())
                        .value())
                .isCloseTo(3.24, within(1e-6));
        ModelBuilder ring = ModelBuilder.of(500, 1);
        IntStream.range(0, 500)
                .forEach(state -> ring.transition(state, 0, (state + 1) % 500, 1, state == 7 ? 1000 : 0));
        Solution periodic = Planner.solve(ring.build(), Criterion.average());
        assertThat(periodic.converged()).isTrue();
        assertThat(periodic.value()).isCloseTo(2, within(periodic.errorBound()));
    }

    @Test
    void episodesThatEndSlowlyGetATrueBound() {
        Model rare = ModelBuilder.of(2, 1)
                .transition(0, 0, 0, 1 - 1e-13, 1)
                .transition(0, 0, 1, 1e-13, 1)
                .build();
        Solution solution = Planner.solve(rare, Criterion.total());
        assertThat(solution.converged()).isTrue();
        assertThat(solution.value()).isCloseTo(1e13, within(solution.errorBound()));

        Model cycle = ModelBuilder.of(3, 1)
                .transition(0, 0, 1, 1, 1)
                .transition(1, 0, 0, 1 - 0x1p-20)
                .transition(1, 0, 2, 0x1p-20)
                .build();
        Solution slow = Planner.solve(cycle, Criterion.total());
        assertThat(slow.value()).isCloseTo(0x1p20, within(slow.errorBound()));
        assertThat(slow.errorBound()).isLessThan(0.1);

        ModelBuilder walk = ModelBuilder.of(401, 1);
        IntStream.range(1, 400)
                .forEach(state -> walk.transition(state, 0, state - 1, 0.5).transition(state, 0, state + 1, 0.5));
        Model ruin = walk.build();
        Solution reached = Planner.solve(ruin, Criterion.reach(only(400)));
        assertThat(reached.converged()).isTrue();
        assertThat(reached.value(100)).isCloseTo(0.25, within(reached.errorBound()));
        Solution cut = Planner.solve(
                ruin, Criterion.reach(only(400)), SolveOptions.defaults().withMaxIterations(50));
        assertThat(cut.status()).isEqualTo(Status.ITERATION_LIMIT);
        assertThat(cut.iterations()).isEqualTo(50);
        assertThat(cut.value(100)).isCloseTo(0.25, within(cut.errorBound()));
    }

    @Test
    void aLoopThatCostsLessThanTheToleranceIsStillLeft() {
        Model model = ModelBuilder.of(3, 2)
                .transition(0, 0, 1, 1, -1e-11)
                .transition(1, 0, 0, 1, -1e-11)
                .transition(1, 1, 2, 1, 1)
                .build();
        Solution solution = Planner.solve(model, Criterion.total());
        assertThat(solution.converged()).isTrue();
        assertThat(solution.policy().action(0, 1)).isEqualTo(1);
    }

    @Test
    void aChainOfTenMillionStates() {
        int length = 10_000_000;
        ModelBuilder builder = ModelBuilder.streaming(length + 1, 1);
        IntStream.range(0, length).forEach(state -> builder.transition(state, 0, state + 1, 1, -1));
        try (Model chain = builder.build()) {
            Solution solution = Planner.solve(chain, Criterion.total());
            assertThat(solution.converged()).isTrue();
            assertThat(solution.value()).isEqualTo(-length);
        }
    }

    @Test
    void aLongChainWithLoopsIsNoSlower() {
        int length = 300_000;
        ModelBuilder builder = ModelBuilder.streaming(length + 1, 3);
        IntStream.range(0, length)
                .forEach(state -> builder.transition(state, 0, state, 1, -1)
                        .transition(state, 1, state + 1, 1, state == length - 1 ? 1 : -0x1p-30)
                        .transition(state, 2, 0, 1, -1));
        Solution solution = Planner.solve(builder.build(), Criterion.total());
        assertThat(solution.converged()).isTrue();
        assertThat(solution.value()).isCloseTo(1 - (length - 1) * 0x1p-30, within(solution.errorBound()));
    }
}
