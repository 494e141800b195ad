package org.bellvec.builder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.testing.Bounded;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixFreeTest {
    private static final Criterion CRITERION = Criterion.discounted(0.9);

    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    private static Model listing(Table table, double scale) {
        return MatrixFree.of(
                table.states,
                table.actions,
                (state, action, visitor) -> table.rows(0, state)
                        .getOrDefault(action, List.of())
                        .forEach(each ->
                                visitor.visit(each.next(), scale * each.probability(), each.reward(), each.done())));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyPlannerStaysWithinItsBound(int seed) {
        Table table = Table.random(seed, 30, 4, 0);
        Bounded.assertPlannersAgree(listing(table, 1), table, seed);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void rowsThatAreSlightlyOffAreRescaled(int seed) {
        Table table = Table.random(seed, 30, 4, 0);
        Model model = listing(table, 1 + 0x1p-18);
        Bounded.assertPlannersAgree(model, table, seed);
        assertThat(model.summary().largestRescale()).isCloseTo(0x1p-18, within(1e-12));
        Solution solution = Planner.solve(model, CRITERION);
        assertThat(solution.q(0, 0, solution.policy().action(0, 0))).isCloseTo(solution.value(0), within(1e-5));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "forest:states=9000",
                "grid:size=70",
                "tandem:capacity=60",
                "garnet:states=3000,actions=3,branching=9",
                "dense:states=40,actions=3"
            })
    void builtInsAreTheSameModelsOnAnyNumberOfThreads(String name) {
        Model free = Catalog.create(name, ModelOptions.defaults().withMatrixFree(true));
        Solution packed = Planner.solve(Catalog.create(name), CRITERION);
        Solution listed = Planner.solve(free, CRITERION, SolveOptions.defaults().withThreads(1));
        assertThat(free.summary().bytes()).isZero();
        assertThat(listed.values()).containsExactly(packed.values(), within(packed.errorBound() + listed.errorBound()));
        assertThat(Planner.solve(free, CRITERION, SolveOptions.defaults().withThreads(4))
                        .values())
                .isEqualTo(listed.values());
    }

    @Test
    void solvingPacksNothing() {
        Model model = Catalog.create(
                "garnet:states=20000,actions=2,branching=3",
                ModelOptions.defaults().withMatrixFree(true));
        long before = NativeMemory.liveBytes();
        long[] most = {0};
        Planner.solve(
                model,
                Criterion.discounted(0.999),
                SolveOptions.defaults().withProgress((_, _) -> most[0] = Math.max(most[0], NativeMemory.liveBytes())));
        assertThat(most[0]).isLessThanOrEqualTo(before);
    }

    @Test
    void badRowsAreNamedOnFirstUse() {
        Model leaky = MatrixFree.of(
                3, 2, (state, action, visitor) -> visitor.visit(0, state == 2 && action == 1 ? 0.9 : 1, 0, false));
        assertThatThrownBy(() -> Planner.solve(leaky, CRITERION))
                .isInstanceOf(InvalidModelException.class)
                .hasMessage("State '2', action '1': the probabilities sum to 0.9, not 1");
        Model outside = MatrixFree.of(3, 1, (state, _, visitor) -> visitor.visit(state + 1, 1, 0, false));
        assertThatThrownBy(outside::summary).hasMessageContaining("State '2'").hasMessageContaining("next state 3");
    }
}
