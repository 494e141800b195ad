package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The average reward of a large model is first sought by sweeps alone. Policy iteration never takes that way. */
class CommonGainTest {
    private static final int STATES = 300;
    private static final SolveOptions BY_GRAPH = SolveOptions.defaults().withMethod(Method.POLICY_ITERATION);

    /** States below {@code transients} are never entered. The others form so many closed parts, each paid so much more than the last. */
    private static Model model(int transients, int parts, double raise) {
        Random random = new Random(1);
        int size = (STATES - transients) / parts;
        ModelBuilder builder = ModelBuilder.of(STATES, 3);
        for (int pair = 0; pair < 3 * STATES; pair++) {
            int state = pair / 3;
            int part = state < transients ? random.nextInt(parts) : (state - transients) / size;
            Random alike =
                    state < transients ? random : new Random(new SplittableRandom(pair - 3L * part * size).nextLong());
            builder.actionReward(state, pair % 3, alike.nextDouble() + raise * part);
            for (int i = 0; i < 4; i++) {
                builder.transition(state, pair % 3, transients + part * size + alike.nextInt(size), 0.25);
            }
        }
        return builder.build();
    }

    @ParameterizedTest
    @CsvSource({
        "0,1,0,false,false",
        "20,1,0,false,false",
        "20,1,0,true,false",
        "20,2,0,false,true",
        "20,2,0.5,false,true"
    })
    void givesTheGainsAndBiasesThatTheGraphDoes(
            int transients, int parts, double raise, boolean minimized, boolean needsGraph) {
        Model model = model(transients, parts, raise);
        Criterion criterion = minimized ? Criterion.average().minimized() : Criterion.average();
        Solution expected = Planner.solve(model, criterion, BY_GRAPH);
        Solution found = Planner.solve(model, criterion);

        assertThat(found.converged()).isTrue();
        assertThat(found.work().parts().stream().anyMatch(part -> part.name().equals("policy iteration")))
                .isEqualTo(needsGraph);
        assertThat(found.values())
                .containsExactly(expected.values(), within(found.errorBound() + expected.errorBound()));
        for (int state = 0; state < STATES; state++) {
            assertThat(found.bias(state)).isCloseTo(expected.bias(state), within(1e-4));
        }
    }

    @Test
    void aLimitLeavesABoundThatHolds() {
        Model model = model(20, 2, 0.5);
        Solution expected = Planner.solve(model, Criterion.average(), BY_GRAPH);
        Solution found = Planner.solve(
                model, Criterion.average(), SolveOptions.defaults().withMaxIterations(1));

        assertThat(found.status()).isEqualTo(Status.ITERATION_LIMIT);
        assertThat(found.errorBound()).isLessThan(0.5);
        assertThat(found.values())
                .containsExactly(expected.values(), within(found.errorBound() + expected.errorBound()));
    }

    @Test
    void aFailedAttemptUsesNoneOfTheLimit() {
        ModelBuilder builder = ModelBuilder.of(STATES, 1);
        IntStream.range(0, STATES).forEach(state -> builder.transition(state, 0, state, 1, state % 2));
        assertThat(Planner.solve(
                                builder.build(),
                                Criterion.average(),
                                SolveOptions.defaults().withMaxIterations(1))
                        .converged())
                .isTrue();
    }

    @Test
    void aBiasThatALimitCutsShortIsNotCalledConverged() {
        Model model = model(20, 1, 0);
        for (double tolerance = 1; tolerance > 1e-7; tolerance /= 1.5) {
            Solution found = Planner.solve(
                    model,
                    Criterion.average(),
                    SolveOptions.defaults().withTolerance(tolerance).withMaxIterations(3));
            assertThat(!found.converged() || found.bias(0) != 0).isTrue();
        }
    }

    /** Staying earns less in a step than the tolerance, and 40 in all. */
    @Test
    void aSlowWayToSettleIsSolvedInFull() {
        ModelBuilder builder = ModelBuilder.of(STATES, 2).transition(0, 0, 0, 1, 0);
        IntStream.range(1, STATES)
                .forEach(state -> builder.transition(state, 0, 0, 1, 5e-7)
                        .transition(state, 1, state, 1 - 1e-8, 4e-7)
                        .transition(state, 1, 0, 1e-8, 4e-7));
        assertThat(Planner.solve(builder.build(), Criterion.average()).bias(1)).isCloseTo(40, within(1e-4));
    }

    @Test
    void anInterruptKeepsTheProvenGain() {
        Model model = Catalog.create("garnet:states=200000,actions=1,branching=20");
        Solution found = Planner.solve(
                model, Criterion.average(), SolveOptions.defaults().withProgress((_, done) -> {
                    if (done >= 1) {
                        Thread.currentThread().interrupt();
                    }
                }));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(found.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(found.errorBound()).isLessThan(1e-6);
    }

    /** The terminal state leaves the model to the graph, whose sweeps are damped. Each would only halve the error if the series took it for a plain one. */
    @Test
    void aDampedSweepDoesNotMisleadTheEvaluation() {
        int states = 20_000;
        Random random = new Random(2);
        ModelBuilder builder = ModelBuilder.streaming(states + 1, 3);
        for (int pair = 0; pair < 3 * states; pair++) {
            builder.actionReward(pair / 3, pair % 3, random.nextDouble());
            for (int i = 0; i < 4; i++) {
                builder.transition(pair / 3, pair % 3, random.nextInt(states), 0.25);
            }
        }
        Solution found = Planner.solve(
                builder.build(), Criterion.average(), SolveOptions.defaults().withTolerance(1e-9));
        assertThat(found.converged()).isTrue();
        assertThat(found.work().parts()).extracting(Work.Part::name).contains("Neumann series");
        assertThat(found.iterations()).isLessThan(16);
    }
}
