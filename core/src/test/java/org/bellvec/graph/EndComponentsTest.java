package org.bellvec.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndComponentsTest {
    /** Counts the rows that are read or searched. */
    private static final class Listed extends Graph {
        private final int[][] targets;
        long reads;

        Listed(int pairsPerState, int[][] targets) {
            super(
                    IntStream.rangeClosed(0, targets.length / pairsPerState)
                            .map(state -> state * pairsPerState)
                            .toArray(),
                    0);
            this.targets = targets;
        }

        @Override
        public Row read(int pair, Row row) {
            reads++;
            row.clear();
            IntStream.of(targets[pair]).forEach(target -> row.add(target, 1.0 / targets[pair].length, 0));
            return row;
        }

        @Override
        Targets targetsOf(int pair) {
            reads++;
            return super.targetsOf(pair);
        }

        EndComponents all() {
            return new EndComponents(this, pairsWhere(_ -> true));
        }
    }

    /** By the definition: a pair is in one if the states that it can lead to can all lead back, by pairs that are too. */
    private static BitSet pairsInEndComponents(int[][] targets) {
        BitSet inside = new BitSet();
        inside.set(0, targets.length);
        for (int round = 0; round < targets.length; round++) {
            boolean[][] leadsTo = new boolean[targets.length / 2][targets.length / 2];
            inside.stream()
                    .forEach(pair -> IntStream.of(targets[pair])
                            .filter(target -> target >= 0)
                            .forEach(target -> leadsTo[pair / 2][target] = true));
            for (int via = 0; via < leadsTo.length; via++) {
                for (boolean[] from : leadsTo) {
                    for (int to = 0; to < from.length; to++) {
                        from[to] |= from[via] && leadsTo[via][to];
                    }
                }
            }
            IntStream.range(0, targets.length)
                    .filter(pair ->
                            IntStream.of(targets[pair]).anyMatch(target -> target < 0 || !leadsTo[target][pair / 2]))
                    .forEach(inside::clear);
        }
        return inside;
    }

    @Test
    void agreesWithTheDefinition() {
        int found = 0;
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed * 0x9e3779b97f4a7c15L);
            int states = 1 + random.nextInt(20);
            int[][] targets = new int[2 * states][];
            Arrays.setAll(
                    targets,
                    pair -> random.ints(1 + random.nextInt(2), -2, 3)
                            .map(step -> Math.clamp(pair / 2 + step, Graph.END, states - 1))
                            .toArray());
            try (Listed graph = new Listed(2, targets)) {
                EndComponents components = graph.all();
                assertThat(components.pairs()).as("seed %d", seed).isEqualTo(pairsInEndComponents(targets));
                found += components.count();
            }
        }
        assertThat(found).isGreaterThan(400);
    }

    /** Each rung is a loop of several states, and only the one at either end can be cut off at a time. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void aLadderCostsItsLength(int width) {
        int states = 3000 * width;
        int[][] targets = new int[2 * states][];
        for (int state = 0; state < states; state++) {
            targets[2 * state] = new int[] {state / width * width + (state + 1) % width};
            targets[2 * state + 1] =
                    new int[] {Math.max(Graph.END, state - width), state + width < states ? state + width : Graph.END};
        }
        try (Listed graph = new Listed(2, targets)) {
            assertThat(graph.all().count()).isEqualTo(3000);
            assertThat(graph.reads).isLessThan(30L * targets.length);
        }
    }
}
