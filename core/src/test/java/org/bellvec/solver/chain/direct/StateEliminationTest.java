package org.bellvec.solver.chain.direct;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bellvec.common.Kernels;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Reals;
import org.bellvec.solver.driver.Resources;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateEliminationTest {
    private final Resources resources = new Resources(1, Kernels.AUTO, Long.MAX_VALUE, Set.of());
    private final FillLimit noLimit = new FillLimit(Long.MAX_VALUE, Long.MAX_VALUE, resources);

    /** One pair a state. State 0 also ends the episode with this weight. */
    private static Chain chain(int states, double exit, IntFunction<int[]> successors) {
        Graph graph = new Graph(IntStream.rangeClosed(0, states).toArray(), 0) {
            @Override
            public Row read(int state, Row row) {
                row.clear();
                int[] targets = successors.apply(state);
                IntStream.of(targets).forEach(target -> row.add(target, 1.0 / targets.length, 0));
                if (state == 0 && exit > 0) {
                    row.add(END, exit, 0);
                }
                return row;
            }
        };
        return new Chain(graph, IntStream.range(0, states).toArray());
    }

    private static Chain scattered(int states, double exit) {
        return chain(states, exit, state -> new int[] {(state + 1) % states, (7 * state + 3) % states, state / 2});
    }

    private FillPattern pattern(Chain chain) {
        return FillPattern.complete(chain, MarkowitzOrder.of(chain, noLimit), noLimit);
    }

    /** Every episode takes the one exit, so paying its weight there makes every value 1. */
    @ParameterizedTest
    @ValueSource(ints = {53, 100, 512})
    void aRareExitLosesNoDigits(int bits) {
        Precision precision = new Precision(bits);
        Chain chain = scattered(200, 1e-200);
        Reals rewards = precision.newVector(200);
        rewards.set(0, precision.of(1e-200));
        Reals values = precision.newVector(200);
        StateElimination.of(chain, precision.of(0), pattern(chain), precision, resources)
                .solve(rewards, values);
        for (int state = 0; state < 200; state++) {
            assertThat(values.get(state).minus(precision.of(1)).abs().doubleValue())
                    .isLessThan(Math.scalb(200.0, -bits));
        }
    }

    @Test
    void aChainThatNeverEndsHasNoSolution() {
        Chain chain = scattered(50, 0);
        assertThat(StateElimination.of(chain, Precision.DOUBLE.of(0), pattern(chain), Precision.DOUBLE, resources))
                .isNull();
    }

    @Test
    void hubsFillInNothing() {
        int[] everyState = IntStream.range(0, 5000).toArray();
        Chain chain = chain(5000, 0.5, state -> state == 0 ? everyState : new int[] {0, Math.min(4999, state + 1)});
        assertThat(pattern(chain).work()).isLessThan(3L * chain.edges());
    }

    @Test
    void limitsAndInterruptsStopEachStage() {
        Chain chain = scattered(600, 0.5);
        FillPattern pattern = pattern(chain);
        for (FillLimit limit : List.of(
                new FillLimit(pattern.work() / 4, Long.MAX_VALUE, resources),
                new FillLimit(Long.MAX_VALUE, pattern.entries() / 2, resources))) {
            assertThat(MarkowitzOrder.of(chain, limit)).isNull();
            assertThat(FillPattern.complete(chain, pattern.order(), limit)).isNull();
        }
        Thread.currentThread().interrupt();
        try {
            assertThat(MarkowitzOrder.of(chain, noLimit)).isNull();
            assertThat(FillPattern.complete(chain, pattern.order(), noLimit)).isNull();
            assertThat(StateElimination.of(chain, Precision.DOUBLE.of(0), pattern, Precision.DOUBLE, resources))
                    .isNull();
        } finally {
            Thread.interrupted();
        }
    }
}
