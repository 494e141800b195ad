package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SolveEachTest {
    private static final SolveOptions DEFAULTS = SolveOptions.defaults();
    private static final List<Criterion> CRITERIA = List.of(
            Criterion.discounted(0),
            Criterion.discounted(0.5).minimized(),
            Criterion.discounted(0.9),
            Criterion.discounted(0.99).minimized(),
            Criterion.discounted(0.999));

    /** Scattered successors, missing actions, terminal states and one long row; with endings if the seed is odd. */
    private static Model scattered(int seed) {
        Random random = new Random(seed);
        int states = 150 + seed;
        ModelBuilder builder = ModelBuilder.of(states, 5);
        for (int pair = 0; pair < 5 * states; pair++) {
            boolean terminal = seed % 2 == 1 && pair / 5 % 40 == 7;
            int length = pair == 0 ? 64 : 4;
            double reward = random.nextDouble() - 2;
            for (int i = 0; i < length && !terminal && (pair % 5 != 2 || pair % 3 == 0); i++) {
                if (seed % 2 == 1 && i == 3) {
                    builder.ending(pair / 5, pair % 5, 0, 1.0 / length, reward);
                } else {
                    builder.transition(
                            pair / 5, pair % 5, i == 0 && seed > 3 ? 0 : random.nextInt(states), 1.0 / length, reward);
                }
            }
        }
        return builder.build();
    }

    private static void requireRight(Solution found, Model model) {
        Solution expected = Planner.solve(
                model,
                found.criterion(),
                DEFAULTS.withMethod(Method.VALUE_ITERATION).withTolerance(1e-8));
        assertThat(found.converged()).isTrue();
        assertThat(found.values())
                .containsExactly(expected.values(), within(found.errorBound() + expected.errorBound()));
        Solution earned = Planner.evaluate(model, found.criterion(), found.policy(), DEFAULTS.withTolerance(1e-8));
        assertThat(earned.values())
                .containsExactly(
                        expected.values(),
                        within(found.policyLossBound() + earned.errorBound() + expected.errorBound()));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void eachDiscountHasItsOwnAnswerAndBound(int seed) {
        Model model = scattered(seed);
        List<Solution> found = Planner.solveEach(model, CRITERIA, DEFAULTS);
        assertThat(found).extracting(Solution::criterion).isEqualTo(CRITERIA);
        found.forEach(solution -> requireRight(solution, model));
    }

    @ParameterizedTest
    @CsvSource({"0,2", "1,11", "2,8"})
    void rewardTablesReplaceTheModelsOwn(int seed, int count) {
        Model model = scattered(seed);
        Random random = new Random(seed);
        List<double[][]> tables = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            double[][] table = new double[model.states()][];
            Arrays.setAll(table, _ -> random.doubles(5, -30, 10).toArray());
            tables.add(table);
        }
        List<Solution> found = Planner.solveEach(model, Criterion.discounted(0.95), tables, DEFAULTS);
        for (int i = 0; i < count; i++) {
            requireRight(found.get(i), rebuilt(model, tables.get(i)));
            Solution solution = found.get(i);
            assertThat(solution.q(0, 1, solution.policy().action(0, 1))).isCloseTo(solution.value(1), within(1e-5));
        }
    }

    private static Model rebuilt(Model model, double[][] table) {
        ModelBuilder builder = ModelBuilder.of(model.states(), model.actions());
        IntStream.range(0, model.states()).forEach(state -> {
            for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                int action = model.action(0, state, slot);
                model.forEachTransition(0, state, action, (next, p, _, done) -> {
                    if (done) {
                        builder.ending(state, action, next, p, table[state][action]);
                    } else {
                        builder.transition(state, action, next, p, table[state][action]);
                    }
                });
            }
        });
        return builder.build();
    }

    @Test
    void aTablePaysForActionsThatOnlyLaterStepsHave() {
        ModelBuilder builder = ModelBuilder.of(1, 2);
        builder.step(0).transition(0, 0, 0, 1, 0);
        builder.step(1).transition(0, 0, 0, 1, 0).transition(0, 1, 0, 1, 0);
        List<double[][]> tables = List.<double[][]>of(new double[][] {{1, 100}});
        assertThat(Planner.solveEach(builder.build(), Criterion.finiteHorizon(2), tables, DEFAULTS)
                        .getFirst()
                        .value())
                .isEqualTo(101);
    }

    @Test
    void aTableThatDoesNotFitIsNamed() {
        Model model = Catalog.create("forest:states=2");
        double[][] good = {{0, 1}, {1, 0}};
        assertThatThrownBy(() ->
                        Planner.solveEach(model, Criterion.discounted(0.9), List.of(good, new double[3][2]), DEFAULTS))
                .hasMessage("Reward table 1 has 3 rows, for 2 states");
        double[][] bad = {{0, 1}, {Double.NaN, 0}};
        assertThatThrownBy(() -> Planner.solveEach(model, Criterion.discounted(0.9), List.of(bad, good), DEFAULTS))
                .hasMessage("Reward table 0 has NaN for state 1, action 0");
    }
}
