package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyMatrix;
import org.bellvec.backup.PolicyRows;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.planning.recipe.Problem;
import org.bellvec.planning.recipe.Query;
import org.bellvec.planning.recipe.Settings;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.RoughBackup;
import org.bellvec.simd.RoughRows;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shortcuts that only large or dense models take. */
@Tag("kernels")
class AcceleratorsTest {
    private static final SolveOptions SCALAR =
            SolveOptions.defaults().withKernels(Kernels.SCALAR).withThreads(1);

    private static Model copy(Model model, int[] placeOf, int steps) {
        ModelBuilder builder = ModelBuilder.of(model.states(), model.actions());
        for (int i = 0; i < Math.max(1, steps) * model.states(); i++) {
            int state = i % model.states();
            if (steps > 0) {
                builder.step(i / model.states());
            }
            for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                int action = model.action(0, state, slot);
                model.forEachTransition(0, state, action, (next, p, reward, done) -> {
                    if (done) {
                        builder.ending(placeOf[state], action, placeOf[next], p, reward);
                    } else {
                        builder.transition(placeOf[state], action, placeOf[next], p, reward);
                    }
                });
            }
        }
        return builder.build();
    }

    /** A model that differs by step keeps no margins. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "dense:states=70,actions=9",
                "garnet:states=300,actions=7,branching=40",
                "garnet:states=300,actions=60,branching=9"
            })
    void skippingActionsChangesNoBit(String name) {
        requireSameBitsAsUnskipped(Catalog.create(name));
    }

    /** Whole rewards make ties, and every value is below the 0 of an ending. */
    @Test
    void skippingActionsKeepsTiesAndEndings() {
        Random random = new Random(3);
        ModelBuilder builder = ModelBuilder.of(200, 40);
        for (int pair = 0; pair < 200 * 40; pair++) {
            double reward = -1 - random.nextInt(20);
            if (random.nextInt(30) == 0) {
                builder.ending(pair / 40, pair % 40, 0, 1, reward);
            } else if (pair % 40 == 0 || random.nextInt(8) > 0) {
                builder.transition(pair / 40, pair % 40, random.nextInt(100), 0.5, reward)
                        .transition(pair / 40, pair % 40, 100 + random.nextInt(100), 0.5, reward);
            }
        }
        requireSameBitsAsUnskipped(builder.build());
    }

    private static void requireSameBitsAsUnskipped(Model model) {
        int states = model.states();
        Model unskipped = copy(model, IntStream.range(0, states).toArray(), 12);
        for (Criterion criterion : List.of(
                Criterion.finiteHorizon(12),
                Criterion.finiteHorizon(12, 0.9)
                        .minimized()
                        .withTerminalValues(new Random(1).doubles(states, 0, 50).toArray()))) {
            Solution found = Planner.solve(model, criterion);
            Solution expected = Planner.solve(unskipped, criterion);
            for (int cell = 0; cell < 12 * states; cell++) {
                int step = cell / states;
                int state = cell % states;
                assertThat(found.value(step, state)).isEqualTo(expected.value(step, state));
                assertThat(found.policy().action(step, state))
                        .isEqualTo(expected.policy().action(step, state));
            }
        }
    }

    @Test
    void aCompactPolicyGivesTheBitsOfTheOriginal() {
        int copies = 0;
        for (int seed = 0; seed < 60; seed++) {
            Model model = Table.random(seed, 400, 6, 0).toModel();
            Random random = new Random(seed);
            try (Problem problem = new Problem(model, Query.sum(0, 0.9), Settings.defaults())) {
                Bellman bellman = problem.bellman;
                copies += bellman.operator(0).underPolicy(Long.MAX_VALUE) instanceof PolicyRows.InPlace ? 0 : 1;
                assertThat(bellman.operator(0).underPolicy(0)).isInstanceOf(PolicyRows.InPlace.class);
                int[] slots = bellman.newSlots();
                GreedyPolicy policy = bellman.following(slots);
                for (int round = 0; round < 3; round++) {
                    int shared = round;
                    Arrays.setAll(
                            slots,
                            state -> state >= model.states()
                                    ? -1
                                    : Math.min(model.actionCount(0, state) - 1, shared == 0 ? 1 : random.nextInt(6)));
                    policy.update();
                    double[] values = random.doubles(slots.length).toArray();
                    double[] found = bellman.newValues();
                    double[] expected = bellman.newValues();
                    policy.backup().apply(values, found);
                    bellman.under(0, slots).apply(values, expected);
                    assertThat(found).isEqualTo(expected);
                }
            }
        }
        assertThat(copies).isGreaterThan(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"grid:size=50", "riverswim:states=900"})
    void scatteredStatesHaveTheSameValues(String name) {
        Model model = Catalog.create(name);
        int[] placeOf = IntArrays.shuffle(IntStream.range(0, model.states()).toArray(), new Random(1));
        Model shuffled = copy(model, placeOf, 0);
        Criterion criterion = Criterion.discounted(0.995);
        Solution expected =
                Planner.solve(model, criterion, SolveOptions.defaults().withMethod(Method.VALUE_ITERATION));
        Solution found = Planner.solve(shuffled, criterion);
        assertThat(found.converged()).isTrue();
        assertThat(found.iterations()).isLessThan(expected.iterations());
        assertThat(found.values())
                .isEqualTo(Planner.solve(shuffled, criterion, SCALAR).values());
        for (int state = 0; state < model.states(); state++) {
            assertThat(found.value(placeOf[state]))
                    .isCloseTo(expected.value(state), within(found.errorBound() + expected.errorBound()));
        }
    }

    @ParameterizedTest
    @CsvSource({"forest:states=5000,0.99,25", "grid:size=150,0.999,30"})
    void slowModelsTakeFewProofs(String name, double discount, int mostIterations) {
        Model model = Catalog.create(name);
        Criterion criterion = Criterion.discounted(discount);
        Solution expected =
                Planner.solve(model, criterion, SolveOptions.defaults().withMethod(Method.VALUE_ITERATION));
        Solution found = Planner.solve(model, criterion);
        assertThat(found.iterations()).isLessThan(mostIterations);
        assertThat(found.values())
                .containsExactly(expected.values(), within(found.errorBound() + expected.errorBound()))
                .isEqualTo(Planner.solve(model, criterion, SCALAR).values());
    }

    /** With endings the terms are not centred, and states without actions leave holes in the copy. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSeriesGoesWhereThePolicysSweepsGo(boolean ends) {
        int states = 40_001;
        Random random = new Random(5);
        ModelBuilder builder = ModelBuilder.streaming(states, 3);
        for (int pair = 0; pair < states * 3; pair++) {
            double reward = 1e9 * random.nextDouble();
            for (int part = 1; part <= 4 && !(ends && pair / 3 % 97 == 0); part++) {
                if (ends && part == 1) {
                    builder.ending(pair / 3, pair % 3, 0, 0.1, reward);
                } else {
                    builder.transition(pair / 3, pair % 3, random.nextInt(states), part / 10.0, reward);
                }
            }
        }
        try (Model model = builder.build()) {
            Criterion criterion = Criterion.discounted(0.8);
            SolveOptions options = SolveOptions.defaults().withTolerance(1);
            Solution expected = Planner.solve(model, criterion, options.withMethod(Method.VALUE_ITERATION));
            Solution found = Planner.solve(model, criterion, options);
            assertThat(found.work().parts()).extracting(Work.Part::name).contains("Neumann series");
            assertThat(found.iterations()).isLessThan(expected.iterations() / 2);
            assertThat(found.values())
                    .containsExactly(expected.values(), within(found.errorBound() + expected.errorBound()))
                    .isEqualTo(Planner.solve(model, criterion, SCALAR.withTolerance(1))
                            .values());
        }
    }

    /** Each form misses some policies, and rows change their lengths. The model's own listing is the oracle. */
    @ParameterizedTest
    @ValueSource(ints = {2, 40})
    void bothCopiesFollowAChangingPolicy(int longest) {
        int states = 3001;
        Random random = new Random(6);
        ModelBuilder builder = ModelBuilder.streaming(states, 3);
        for (int pair = 0; pair < 3 * (states - 1); pair++) {
            int length = 3 + (random.nextInt(8) == 0 ? random.nextInt(longest) : 0);
            for (int i = 0; i < length; i++) {
                builder.transition(pair / 3, pair % 3, random.nextInt(states), 1.0 / length, pair % 7);
            }
        }
        Model model = builder.build();
        try (Problem problem = new Problem(model, Query.sum(0, 0.9), Settings.defaults())) {
            int[] slots = problem.bellman.newSlots();
            Arrays.fill(slots, states - 1, slots.length, -1);
            GreedyPolicy policy = problem.bellman.following(slots);

            for (int round = 0; round < 12; round++) {
                for (int changes = round % 2 == 0 ? 3 : 900; changes > 0; changes--) {
                    slots[random.nextInt(states - 1)] = random.nextInt(3);
                }
                policy.update();
                policy.expectUpdates(round % 3 != 1);
                double[] values = random.doubles(slots.length).toArray();
                double[] expected = new double[slots.length];
                for (int state = 0; state < states - 1; state++) {
                    int from = state;
                    model.forEachTransition(
                            0, state, slots[state], (next, p, _, _) -> expected[from] += 0.9 * p * values[next]);
                }
                if (round % 3 != 0) {
                    double[] found = new double[slots.length];
                    policy.backup().applyWithoutRewards(values, found);
                    assertThat(found).containsExactly(expected, within(1e-14));
                }
                if (round % 4 != 1) {
                    assertThat(roughProduct(problem, policy.matrix(true), values))
                            .containsExactly(expected, within(1e-4));
                }
            }
        }
    }

    private static double[] roughProduct(Problem problem, PolicyMatrix matrix, double[] values) {
        float[] in = new float[RoughRows.length(values.length)];
        IntStream.range(0, values.length).forEach(state -> in[state] = (float) values[state]);
        float[] out = new float[in.length];
        Operator operator = problem.bellman.operator(0);
        RoughBackup backup = KernelSet.scalar().backups().newRoughBackup();
        for (int block = 0; block < operator.blocks(); block++) {
            backup.backUp(matrix.rough(block), operator.firstState(block + 1), 0.9f, 0, in, out, new float[in.length]);
        }
        return IntStream.range(0, values.length)
                .mapToDouble(state -> out[state])
                .toArray();
    }
}
