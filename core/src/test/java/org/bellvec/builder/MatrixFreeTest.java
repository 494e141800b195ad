package org.bellvec.builder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.TransitionFunction;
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

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As a function written in Kotlin or Scala may.
    private static <E extends Exception> void throwUndeclared(Exception checked) throws E {
        throw (E) checked;
    }

    @Test
    void aCheckedExceptionOnAnyThreadEndsTheCall() {
        AtomicBoolean failing = new AtomicBoolean();
        TransitionFunction function = (state, _, visitor) -> {
            if (failing.get() && state > 1000) {
                throwUndeclared(new IOException("state " + state));
            }
            visitor.visit(0, 1, 1, false);
        };
        ModelOptions four = ModelOptions.defaults().withThreads(4);
        Model checked = MatrixFree.of(400_000, 1, function, four);
        assertThat(checked.summary().pairs()).isEqualTo(400_000);
        failing.set(true);
        assertThatThrownBy(() -> ModelBuilder.copyOf(checked, four)).hasRootCauseMessage("state 1001");
        assertThatThrownBy(() -> Planner.solve(
                        checked, CRITERION, SolveOptions.defaults().withThreads(4)))
                .hasRootCauseInstanceOf(IOException.class);
    }

    @Test
    void aRangeOfTerminalStatesAddsNoReward() {
        Model model = MatrixFree.of(1025, 1, (state, _, visitor) -> {
            if (state < 1024) {
                visitor.visit(state + 1, 1, 1, false);
            }
        });
        assertThat(model.summary().lowestReward()).isEqualTo(1);
        assertThat(model.summary().canEnd()).isTrue();
    }

    @Test
    void packingOnManyThreadsGivesOneSize() {
        String name = "garnet:states=30000,actions=2,branching=3";
        assertThat(Catalog.create(name, ModelOptions.defaults().withThreads(5))
                        .summary()
                        .bytes())
                .isEqualTo(Catalog.create(name, ModelOptions.defaults().withThreads(1))
                        .summary()
                        .bytes());
    }
}
