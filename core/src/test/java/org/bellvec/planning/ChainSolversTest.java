package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.planning.recipe.DiscountedReward;
import org.bellvec.planning.recipe.FiniteHorizon;
import org.bellvec.planning.recipe.Problem;
import org.bellvec.planning.recipe.Query;
import org.bellvec.simd.Change;
import org.bellvec.solver.bound.BackwardPass;
import org.bellvec.solver.bound.Turnpike;
import org.bellvec.solver.operator.Bellman;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The solvers behind the automatic method. Each must give the answer of plain sweeps, in far fewer of them, on any kernels. */
class ChainSolversTest {
    private static final SolveOptions DEFAULTS = SolveOptions.defaults();

    private static SolveOptions without(String... solvers) {
        return new SolveOptions(DEFAULTS.settings.with(draft -> draft.switchedOff = Set.of(solvers)));
    }

    private static List<String> names(Solution solution) {
        return solution.work().parts().stream().map(Work.Part::name).toList();
    }

    /** The solver runs and saves work, and the answer is the same without it. */
    private static void requireHelps(String solver, Model model, Criterion criterion) {
        Solution with = Planner.solve(model, criterion);
        Solution plain = Planner.solve(model, criterion, without(solver));
        assertThat(names(with)).contains(solver);
        assertThat(names(plain)).doesNotContain(solver);
        assertThat(plain.converged()).isTrue();
        assertThat(with.work().total()).isLessThan(plain.work().total());
        assertThat(with.values()).containsExactly(plain.values(), within(with.errorBound() + plain.errorBound()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        wavefront             | grid:size=200                             | 0.999
        local sweeps          | forest:states=100000                      | 0.99
        Neumann series        | garnet:states=33000,actions=2,branching=6 | 0.99
        action elimination    | dense:states=96,actions=8                 | 0.99
        """)
    void aSolverCanBeSwitchedOff(String solver, String model, double discount) {
        requireHelps(solver, Catalog.create(model), Criterion.discounted(discount));
    }

    /** A ring with a tree of states that lead into it. Sweeps would need 1/(1 − γ) rounds for each digit. */
    @Test
    void aDeterministicPolicyTakesOneWalk() {
        ModelBuilder builder = ModelBuilder.of(4000, 1);
        for (int state = 0; state < 4000; state++) {
            builder.transition(state, 0, state < 100 ? (state + 1) % 100 : state / 2, 1, state % 7);
        }
        requireHelpsOnce("topological evaluation", builder.build());
    }

    /** The incomplete factors of a band are complete, once its states are back in order. */
    @ParameterizedTest
    @ValueSource(ints = {1, 1237})
    void aBandIsSolvedByItsFactors(int scramble) {
        int states = 3001;
        ModelBuilder builder = ModelBuilder.of(states, 1);
        for (int place = 0; place < states; place++) {
            for (int step = -3; step <= 3; step++) {
                int next = Math.clamp((long) place + step, 0, states - 1);
                builder.transition(place * scramble % states, 0, next * scramble % states, 1.0 / 7, place / 1000.0);
            }
        }
        requireHelpsOnce("BiCGStab", builder.build());
    }

    private static void requireHelpsOnce(String solver, Model chain) {
        Criterion criterion = Criterion.discounted(0.9999);
        Solution found = Planner.solve(chain, criterion);
        assertThat(found.converged()).isTrue();
        assertThat(names(found)).contains(solver).doesNotContain("state elimination");
        Solution sweep = Planner.solve(chain, criterion, DEFAULTS.withMaxIterations(1));
        assertThat(found.work().total()).isLessThan(300 * sweep.work().total());
        Solution expected = Planner.solve(chain, criterion, without("topological evaluation", "BiCGStab"));
        assertThat(found.values())
                .containsExactly(expected.values(), within(found.errorBound() + expected.errorBound()));
    }

    /**
     * Two queues are served in turn, after a quick look, by a server that now and then stalls. Far from empty, the chain drifts home for
     * hundreds of events.
     */
    @ParameterizedTest
    @ValueSource(ints = {60, 90})
    void aLongDriftIsSweptInPlace(int size) {
        int cells = size * size;
        RateModelBuilder builder = RateModelBuilder.of(4 * cells, 1);
        for (int state = 0; state < 4 * cells; state++) {
            int first = state / 4 / size;
            int second = state / 4 % size;
            int serving = state % 4;
            builder.rewardRate(state, 0, first + second < size ? 1 : 0)
                    .transition(state, 0, first < size - 1 ? state + 4 * size : state, 0.2, 0)
                    .transition(state, 0, second < size - 1 ? state + 4 : state, 0.3, 0);
            if (serving == 0) {
                builder.transition(state, 0, state + 1, 40, 0)
                        .transition(state, 0, state + 2, 40, 0)
                        .transition(state, 0, state + 3, 0.1, 0);
            } else {
                int done = serving == 1 && first > 0 ? 4 * size : serving == 2 && second > 0 ? 4 : 0;
                builder.transition(state, 0, state - serving - done, serving == 3 ? 0.1 : 3, 0);
            }
        }
        Model model = builder.build();
        Solution found = Planner.solve(model, Criterion.average(), DEFAULTS.withVerification(true));
        assertThat(found.converged() && found.verified()).isTrue();
        assertThat(names(found)).contains("relative Gauss-Seidel").doesNotContain("packing");
        assertThat(found.work().total()).isLessThan(5000 * model.summary().transitions());
    }

    /** In four bytes a cell, the probabilities of this restart would sum to more than 4. */
    @Test
    void aVeryLongRowIsNotMadeRough() {
        int states = 140_000;
        Random random = new Random(1);
        ModelBuilder builder = ModelBuilder.streaming(states, 1);
        IntStream.range(0, states).forEach(next -> builder.transition(0, 0, next, 1.0 / states));
        for (int state = 1; state < states; state++) {
            builder.actionReward(state, 0, random.nextDouble())
                    .transition(state, 0, 0, 0.6)
                    .transition(state, 0, random.nextInt(states), 0.2)
                    .transition(state, 0, random.nextInt(states), 0.2);
        }
        Solution found = Planner.solve(builder.build(), Criterion.discounted(0.99), DEFAULTS.withMaxIterations(20));
        assertThat(found.converged()).isTrue();
        assertThat(names(found)).doesNotContain("Neumann series");
    }

    /** Values and expected visits take the same rows of the table. */
    @ParameterizedTest
    @ValueSource(strings = {"state elimination", "preconditioned BiCGStab"})
    void eitherSolverOfCopiedRowsServesValuesAndVisits(String off) {
        Model model = Catalog.create("garnet:states=300,actions=2,branching=3");
        Criterion average = Criterion.average();
        SolveOptions options = without(off).withMethod(Method.POLICY_ITERATION);
        Solution expected = Planner.solve(model, average, DEFAULTS.withMethod(Method.VALUE_ITERATION));
        Solution found = Planner.solve(model, average, options);
        assertThat(found.converged()).isTrue();
        assertThat(names(found)).doesNotContain(off).containsAnyOf("state elimination", "preconditioned BiCGStab");
        assertThat(found.value()).isCloseTo(expected.value(), within(found.errorBound() + expected.errorBound()));
        Occupancy shares = Occupancy.of(model, average, found.policy(), options);
        assertThat(shares.errorBound()).isLessThan(1e-9);
        assertThat(shares.expectation(model::reward)).isCloseTo(expected.value(), within(3e-6));
    }

    @Test
    void withoutAnySolverNothingIsClaimed() {
        Model model = Catalog.create("garnet:states=300,actions=2,branching=3");
        SolveOptions options = without("state elimination", "preconditioned BiCGStab");
        assertThat(Planner.solve(model, Criterion.average(), options.withMethod(Method.POLICY_ITERATION))
                        .converged())
                .isFalse();
        assertThat(Occupancy.of(model, Criterion.discounted(0.9), (_, _) -> 0, options)
                        .errorBound())
                .isInfinite();
    }

    private static void requireFast(Model model, Criterion criterion, int mostSweeps) {
        Solution found;
        try (Problem problem = new Problem(model, criterion.query, DEFAULTS.settings)) {
            found = new Solution(new DiscountedReward(problem).solve());
            assertThat(problem.bellman.sweeps()).isLessThanOrEqualTo(mostSweeps);
        }
        assertThat(found.converged()).isTrue();
        assertThat(found.values())
                .isEqualTo(Planner.solve(
                                model,
                                criterion,
                                DEFAULTS.withKernels(Kernels.SCALAR).withThreads(1))
                        .values());
        requireSmallResidual(model, criterion, found);
    }

    /** A backup through the public rows, which no kernel has a part in. */
    private static void requireSmallResidual(Model model, Criterion criterion, Solution found) {
        double worst = 0;
        for (int state = 0; state < model.states(); state++) {
            double best = model.actionCount(0, state) == 0 ? 0 : Double.NEGATIVE_INFINITY;
            for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                best = Math.max(best, criterion.query.sign() * found.q(0, state, model.action(0, state, slot)));
            }
            worst = Math.max(worst, Math.abs(best - criterion.query.sign() * found.value(state)));
        }
        assertThat(worst / (1 - criterion.discount())).isLessThan(1e-5);
    }

    @Test
    void aWavefrontCrossesALatticeInOneGo() {
        requireFast(Catalog.create("grid:size=150"), Criterion.discounted(0.999), 40);
    }

    /** Jobs pile up in one queue while the other drains, so values flow down the states in one part and up in the other. */
    @Test
    void aChainWithFewCyclesIsEvaluatedInOrder() {
        int size = 120;
        ModelBuilder builder = ModelBuilder.streaming(size * size, 2);
        for (int state = 0; state < size * size; state++) {
            int first = state / size;
            int second = state % size;
            for (int action = 0; action < 2; action++) {
                double rate = 0.1 + 0.2 * action;
                builder.actionReward(state, action, first + second + 30.0 * action)
                        .transition(state, action, first < size - 1 ? state + size : state, 0.2)
                        .transition(state, action, second > 0 ? state - 1 : state, rate)
                        .transition(state, action, state, 0.8 - rate);
            }
        }
        requireFast(builder.build(), Criterion.discounted(0.99).minimized(), 100);
    }

    @Test
    void aThresholdMovesWithoutFullSweeps() {
        requireFast(Catalog.create("forest:states=100000"), Criterion.discounted(0.99), 20);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e-60})
    void fewDigitsFindWhatDoublesProve(double unit) {
        Model garnet = Catalog.create("garnet:states=33000,actions=2,branching=6");
        ModelBuilder builder = ModelBuilder.streaming(garnet.states(), 2);
        for (int pair = 0; pair < 2 * garnet.states(); pair++) {
            int state = pair / 2;
            int action = pair % 2;
            garnet.forEachTransition(
                    0,
                    state,
                    action,
                    (next, p, reward, _) -> builder.transition(state, action, next, p, reward / unit));
        }
        requireFastAtScale(builder.build(), unit);
    }

    private static void requireFastAtScale(Model model, double unit) {
        Criterion criterion = Criterion.discounted(0.99);
        Solution found = Planner.solve(model, criterion);
        Solution expected = Planner.solve(model, criterion, DEFAULTS.withMethod(Method.VALUE_ITERATION));
        assertThat(found.iterations()).isLessThan(10);
        assertThat(found.errorBound() * unit).isLessThan(1e-6);
        assertThat(found.values())
                .containsExactly(expected.values(), within(found.errorBound() + expected.errorBound()))
                .isEqualTo(Planner.solve(
                                model,
                                criterion,
                                DEFAULTS.withKernels(Kernels.SCALAR).withThreads(1))
                        .values());
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0.9})
    void aLongHorizonStopsReadingOnTheTurnpike(double discount) {
        Model model = Catalog.create("dense:states=96,actions=4");
        Criterion criterion = Criterion.finiteHorizon(600, discount);
        Solution expected = Planner.solve(model, criterion, DEFAULTS.withMethod(Method.BACKWARD_INDUCTION));
        try (Problem problem = new Problem(model, criterion.query, DEFAULTS.settings)) {
            Solution found = new Solution(new FiniteHorizon(problem).solve());
            assertThat(problem.bellman.sweeps()).isLessThan(20);
            assertThat(found.errorBound()).isLessThan(4 * expected.errorBound());
            Solution earned = Planner.evaluate(model, criterion, found.policy());
            for (int step = 0; step < 600; step += 7) {
                assertThat(found.value(step, step % 96))
                        .isCloseTo(expected.value(step, step % 96), within(found.errorBound() + expected.errorBound()))
                        .isCloseTo(earned.value(step, step % 96), within(found.errorBound() + earned.errorBound()));
            }
        }
    }

    /** Two halves that never meet earn almost the same, and only the turnpike's own term in the bound covers the difference. */
    @Test
    void theTurnpikeCountsTheSpanThatItIgnores() {
        double more = 0x1p-20;
        double start = 0x1p32;
        Model model = ModelBuilder.of(2, 1)
                .transition(0, 0, 0, 1, 1)
                .transition(1, 0, 1, 1, 1 + more)
                .build();
        try (Problem problem = new Problem(model, Query.sum(2, 1), DEFAULTS.settings)) {
            Bellman bellman = problem.bellman;
            double[] values = bellman.newValues();
            Arrays.fill(values, start);
            BackwardPass pass = new BackwardPass(bellman, 2, values, true);
            Change change = pass.backUp(bellman.optimal(1, bellman.newSlots()));
            assertThat(Turnpike.after(bellman, pass, change, 1e-5)).isNull();
            Turnpike turnpike = Turnpike.after(bellman, pass, change, 1);
            turnpike.apply(pass.values(1), values);
            double missed = Math.abs(values[1] - (start + 2 * (1 + more)));
            assertThat(missed).isPositive().isLessThanOrEqualTo(turnpike.error(0, 0));
        }
    }

    @Test
    void anEarlierSolutionShortensTheSolveOfASimilarModel() {
        Model model = Catalog.create("garnet:states=500,actions=3,branching=2");
        SolveOptions plain = DEFAULTS.withMethod(Method.VALUE_ITERATION);
        double[] earlier = Planner.solve(model, Criterion.discounted(0.98999)).values();
        Solution cold = Planner.solve(model, Criterion.discounted(0.99), plain);
        Solution warm = Planner.solve(model, Criterion.discounted(0.99), plain.withInitialValues(earlier));
        assertThat(warm.iterations()).isLessThan(cold.iterations() * 2 / 3);
        assertThat(warm.values()).containsExactly(cold.values(), within(warm.errorBound() + cold.errorBound()));
    }

    /** The best actions have the longest rows, so the copy outgrows what their mean promised, in whichever block comes last. */
    @Test
    void aCopyThatOutgrowsItsMemoryChangesNoCount() {
        int states = 60_000;
        Random random = new Random(2);
        ModelBuilder builder = ModelBuilder.streaming(states, 3);
        for (int pair = 0; pair < 3 * states; pair++) {
            int length = pair % 3 == 0 ? 8 : 2;
            builder.actionReward(pair / 3, pair % 3, length + random.nextDouble());
            for (int i = 0; i < length; i++) {
                builder.transition(
                        pair / 3, pair % 3, Math.floorMod(pair / 3 + random.nextInt(-40, 40), states), 1.0 / length);
            }
        }
        Model model = builder.build();
        SolveOptions tight = DEFAULTS.withMemoryLimit(114L * states);
        Solution alone = Planner.solve(model, Criterion.discounted(0.9), tight.withThreads(1));
        Solution together = Planner.solve(model, Criterion.discounted(0.9), tight.withThreads(4));
        assertThat(alone.converged()).isTrue();
        assertThat(together.work()).isEqualTo(alone.work());
        assertThat(together.values()).isEqualTo(alone.values());
    }

    /** Every state can reach the goal in one step, which a few rows show. */
    @Test
    void aShallowModelIsNotOrderedForAWavefront() {
        int states = 20_000;
        Random random = new Random(4);
        ModelBuilder builder = ModelBuilder.streaming(states, 2).transition(0, 0, 0, 1, 0);
        for (int pair = 2; pair < 2 * states; pair++) {
            double ends = 0.002 * random.nextDouble();
            builder.actionReward(pair / 2, pair % 2, -random.nextDouble()).transition(pair / 2, pair % 2, 0, ends);
            for (int i = 0; i < 4; i++) {
                builder.transition(pair / 2, pair % 2, 1 + random.nextInt(states - 1), (1 - ends) / 4);
            }
        }
        Solution found = Planner.solve(builder.build(), Criterion.discounted(0.9999));
        assertThat(found.converged()).isTrue();
        assertThat(found.work().parts())
                .filteredOn(part -> part.name().equals("wavefront"))
                .singleElement()
                .matches(part -> part.cost() < states);
    }

    /** Factors with only the entries of the rows would need hundreds of iterations here. */
    @Test
    void aBandWithGapsIsFilledIn() {
        int states = 6000;
        ModelBuilder builder = ModelBuilder.of(states, 1);
        for (int state = 0; state < states; state++) {
            for (int step : new int[] {-7, -2, 4, 5}) {
                builder.transition(state, 0, Math.clamp((long) state + step, 0, states - 1), 0.25, state / 1000.0);
            }
        }
        requireHelpsOnce("BiCGStab", builder.build());
    }

    /** Random short moves make many wells. An evaluation that gains only a digit on its own span leaves their values far apart. */
    @Test
    void looseEvaluationsDoNotDiverge() {
        int states = 30_000;
        Random random = new Random(2);
        ModelBuilder builder = ModelBuilder.streaming(states, 3);
        for (int pair = 0; pair < 3 * states; pair++) {
            builder.actionReward(pair / 3, pair % 3, random.nextDouble());
            double[] weights = random.doubles(4).map(u -> u * u * u + 1e-3).toArray();
            double sum = Arrays.stream(weights).sum();
            for (double weight : weights) {
                builder.transition(
                        pair / 3, pair % 3, Math.clamp(pair / 3L + random.nextInt(-6, 7), 0, states - 1), weight / sum);
            }
        }
        Solution found = Planner.solve(builder.build(), Criterion.discounted(0.9999));
        assertThat(found.converged()).isTrue();
        assertThat(found.iterations()).isLessThan(190);
    }

    /** A slow server leaves a long queue stuck at its far end, and improvement alone frees only some dozens of states a step. */
    @ParameterizedTest
    @CsvSource({"5000", "20000"})
    void statesCaughtInAWorsePartAreSentToTheBest(int capacity) {
        Solution found = Planner.solve(
                Catalog.create("service:capacity=" + capacity),
                Criterion.average().minimized());

        assertThat(found.converged()).isTrue();
        assertThat(found.value(0)).isCloseTo(21.6883094131, within(1e-6));
        assertThat(found.iterations()).isLessThan(25);
    }
}
