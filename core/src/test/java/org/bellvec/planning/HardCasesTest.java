package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.bellvec.builder.ModelArrays;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.testing.Oracle;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Inputs on which other solvers have failed their users. */
class HardCasesTest {
    private static final SolveOptions DEFAULTS = SolveOptions.defaults();

    static List<Method> methods() {
        return DiscountedPropertiesTest.METHODS;
    }

    private static Table withRewards(Table shape, DoubleUnaryOperator reward) {
        Table table = new Table(shape.states, shape.actions, 0);
        for (int i = 0; i < shape.states; i++) {
            int state = i;
            shape.rows(0, state)
                    .forEach((action, outcomes) -> outcomes.forEach(old -> table.add(
                            0,
                            state,
                            action,
                            new Table.Outcome(
                                    old.next(), old.probability(), reward.applyAsDouble(old.reward()), old.done()))));
        }
        return table;
    }

    @ParameterizedTest
    @MethodSource("methods")
    void tiesEverywhereDoNotCycle(Method method) {
        for (int seed = 0; seed < 20; seed++) {
            Model model = withRewards(Table.random(seed, 30, 4, 0), _ -> 0.1).toModel();
            Solution solution = Planner.solve(model, Criterion.discounted(0.99), DEFAULTS.withMethod(method));
            assertThat(solution.converged()).isTrue();
            if (method == Method.POLICY_ITERATION) {
                assertThat(solution.iterations()).isLessThan(20);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void degenerateModelsAreSolvedNormally(Method method) {
        SolveOptions options = DEFAULTS.withMethod(method);
        Model zero = withRewards(Table.random(4, 30, 4, 0), _ -> 0).toModel();
        Solution nothing =
                Planner.solve(zero, Criterion.discounted(0.9).minimized(), options.withRelativeTolerance(1e-9));
        assertThat(nothing.converged()).isTrue();
        assertThat(Double.toString(nothing.value())).isEqualTo("0.0");

        Model single = ModelArrays.of(new double[][][] {{{1}}}, new double[] {2});
        assertThat(Planner.solve(single, Criterion.discounted(0.75), options).value())
                .isEqualTo(8);
        assertThat(Planner.solve(single, Criterion.discounted(0), options).value())
                .isEqualTo(2);

        Solution ended = Planner.solve(ModelBuilder.of(3, 1).build(), Criterion.discounted(0.9), options);
        assertThat(ended.values()).containsOnly(0);
        assertThat(ended.policy().action(0, 1)).isEqualTo(Policy.NO_ACTION);
    }

    @Test
    void exactTiesGoToTheLowestAction() {
        Model model = ModelBuilder.of(1, 9)
                .transition(0, 7, 0, 1, 1)
                .transition(0, 4, 0, 1, 1)
                .transition(0, 2, 0, 1, 0)
                .build();
        assertThat(Planner.solve(model, Criterion.discounted(0.5)).policy().action(0, 0))
                .isEqualTo(4);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void theIterationLimitIsHonouredAndVisible(Method method) {
        Solution solution = Planner.solve(
                Catalog.create("grid:size=30"),
                Criterion.discounted(0.99),
                DEFAULTS.withMethod(method).withMaxIterations(3));
        assertThat(solution.iterations()).isEqualTo(3);
        assertThat(solution.status()).isEqualTo(Status.ITERATION_LIMIT);
    }

    @ParameterizedTest
    @CsvSource({"1e12, 0.9", "1e-12, 0.9", "1, 0.999999", "1e12, 0.999999", "1e-310, 0.5"})
    void extremeScalesGetATrueBound(double scale, double discount) {
        for (int seed = 0; seed < 12; seed++) {
            Table table = withRewards(Table.random(seed, 20, 3, 0), reward -> reward * scale);
            BigDecimal[] exact = new Oracle(table, discount, false).discountedOptimum();
            for (SolveOptions options :
                    List.of(DEFAULTS, DEFAULTS.withTolerance(1e-6), DEFAULTS.withRelativeTolerance(1e-9))) {
                Solution solution = Planner.solve(table.toModel(), Criterion.discounted(discount), options);
                assertThat(solution.status()).as("seed %d", seed).isIn(Status.CONVERGED, Status.PRECISION_LIMIT);
                for (int state = 0; state < table.states; state++) {
                    assertThat(Oracle.distance(exact[state], solution.value(state)))
                            .isLessThanOrEqualTo(solution.errorBound());
                }
            }
        }
    }

    @Test
    void aToleranceBelowRoundingEndsInAStatus() {
        Model model = ModelArrays.of(new double[][][] {{{0.3, 0.7}}, {{0.6, 0.4}}}, new double[] {1e12, 3e12});
        Solution solution = Planner.solve(model, Criterion.discounted(0.99), DEFAULTS.withTolerance(1e-6));
        assertThat(solution.status()).isEqualTo(Status.PRECISION_LIMIT);
        assertThat(Planner.solve(model, Criterion.discounted(0.99)).converged()).isTrue();
    }

    @Test
    void aHugePenaltyThatIsNeverPaidDoesNotSpoilTheBound() {
        Model model = ModelBuilder.of(1, 2)
                .transition(0, 0, 0, 1, -1e30)
                .transition(0, 1, 0, 1, 1)
                .build();
        assertThat(Planner.solve(model, Criterion.discounted(0.99)).errorBound())
                .isLessThan(1e-9);
    }

    @Test
    void impossibleRequestsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Criterion.discounted(1))
                .withMessageContaining("horizon");
        Model byStep = Table.random(1, 5, 2, 3).toModel();
        for (Criterion criterion : List.of(Criterion.finiteHorizon(4), Criterion.discounted(0.5))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Planner.solve(byStep, criterion))
                    .withMessageContaining("at most 3");
        }
        Model huge = ModelArrays.of(new double[][][] {{{1}}}, new double[] {1e308});
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Planner.solve(huge, Criterion.discounted(0.9)))
                .withMessageContaining("Scale");
        assertThatThrownBy(() -> Planner.solve(Catalog.create("grid:size=100"), Criterion.finiteHorizon(2_000_000_000)))
                .isInstanceOf(MemoryLimitException.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Planner.evaluate(Catalog.create("riverswim"), Criterion.discounted(0.5), (_, state) -> state))
                .withMessageContaining("state '2'");
    }

    @Test
    void oneHugeRowOrActionSetCostsOnlyItsOwnSize() {
        int states = 1_000_000;
        ModelBuilder builder = ModelBuilder.streaming(states, 10_000);
        for (int state = 0; state < states; state++) {
            int next = (int) (state * 7919L % states);
            for (int action = 0; action < (state == 77 ? 10_000 : 1) && state != 5; action++) {
                builder.transition(state, action, next, 1, state == 77 ? -Math.abs(action - 6000.0) + 1 : 1);
            }
            for (int target = 0; target < states && state == 5; target++) {
                builder.transition(state, 0, target, 1.0 / states, 1);
            }
        }
        try (Model model = builder.build()) {
            assertThat(model.summary().bytes()).isLessThan(14 * model.summary().transitions());
            Solution solution = Planner.solve(model, Criterion.discounted(0.5));
            assertThat(solution.value(5)).isCloseTo(2, within(solution.errorBound()));
            assertThat(solution.policy().action(0, 77)).isEqualTo(6000);
        }
    }

    @Test
    void aWarmStartNeedsFewerIterations() {
        Model model = Catalog.create("grid:size=20");
        Criterion criterion = Criterion.discounted(0.99).minimized();
        Solution cold = Planner.solve(model, criterion, DEFAULTS.withTolerance(1e-9));
        assertThat(cold.iterations()).isGreaterThanOrEqualTo(3);
        assertThat(Planner.solve(model, criterion, DEFAULTS.withInitialValues(cold.values()))
                        .iterations())
                .isEqualTo(1);
        assertThat(Planner.solve(model, criterion, DEFAULTS.withInitialPolicy(cold.policy()))
                        .iterations())
                .isLessThan(3);
    }

    @Test
    void anInterruptGivesTheResultSoFarAndStaysSet() {
        Model model = Catalog.create("grid:size=16");
        SolveOptions options =
                DEFAULTS.withProgress((_, _) -> Thread.currentThread().interrupt());
        for (Criterion criterion : List.of(Criterion.discounted(0.99), Criterion.finiteHorizon(5000, 0.99))) {
            Solution solution = Planner.solve(model, criterion, options);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(solution.status()).isEqualTo(Status.INTERRUPTED);
            assertThat(solution.value()).isCloseTo(-30.6403368599, within(solution.errorBound()));
        }
    }

    @Test
    void anEarlyStopStaysWithinWhatTheRewardsAllow() {
        Model grid = Catalog.create("grid:size=30");
        Criterion criterion = Criterion.discounted(0.99);
        Solution early = Planner.solve(grid, criterion, SolveOptions.defaults().withMaxIterations(2));
        assertThat(early.errorBound()).isLessThan(50.001);
        assertThat(early.values())
                .containsExactly(Planner.solve(grid, criterion).values(), within(early.errorBound()));
    }

    @Test
    void aBoundedReachThatIsStoppedStaysAProbability() {
        BitSet last = new BitSet();
        last.set(5);
        Solution stopped =
                Planner.solve(Catalog.create("riverswim"), Criterion.reach(last, 100), DEFAULTS.withMaxIterations(3));
        assertThat(stopped.value()).isEqualTo(0.5);
        assertThat(stopped.errorBound()).isBetween(0.5, 0.500001);
        assertThat(stopped.policyLossBound()).isEqualTo(1);
    }

    @Test
    void hugeRewardsTakeNoMoreIterations() {
        long[] iterations = new long[2];
        for (int i = 0; i < 2; i++) {
            Random random = new Random(4);
            ModelBuilder builder = ModelBuilder.of(500, 3);
            for (int pair = 0; pair < 1500; pair++) {
                builder.actionReward(pair / 3, pair % 3, Math.scalb(random.nextDouble(), 900 * i));
                for (int part = 0; part < 4; part++) {
                    builder.transition(pair / 3, pair % 3, random.nextInt(500), 0.25);
                }
            }
            iterations[i] = Planner.solve(
                            builder.build(), Criterion.discounted(0.99), DEFAULTS.withRelativeTolerance(1e-9))
                    .iterations();
        }
        assertThat(iterations[1]).isEqualTo(iterations[0]);
    }
}
