package org.bellvec.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The maximal end components: sets of states that some policy never leaves, and can move freely within. */
public final class EndComponents {
    private final Graph graph;
    private final BitSet inside = new BitSet();
    private final int[] componentOf;
    private int count;

    /** Of the graph with only the pairs that pass the test. */
    public EndComponents(Graph graph, IntPredicate allowed) {
        this.graph = graph;
        for (int pair = 0; pair < graph.pairs(); pair++) {
            if (allowed.test(pair) && !graph.leadsTo(pair, target -> target == Graph.END)) {
                inside.set(pair);
            }
        }
        componentOf = new int[graph.states()];
        Arrays.fill(componentOf, Graph.NONE);
        if (!inside.isEmpty()) {
            number(new Pruning().run());
        }
    }

    private void number(Components components) {
        int[] numberOf = new int[graph.states()];
        inside.stream().map(graph::stateOf).forEach(state -> {
            if (numberOf[components.of(state)] == 0) {
                numberOf[components.of(state)] = ++count;
            }
            componentOf[state] = numberOf[components.of(state)] - 1;
        });
    }

    public int count() {
        return count;
    }

    /** The state's component, or {@link Graph#NONE}. Components ascend with their lowest states. */
    public int of(int state) {
        return componentOf[state];
    }

    /** Whether the pair stays within its state's component. */
    public boolean contains(int pair) {
        return inside.get(pair);
    }

    public IntStream pairs() {
        return inside.stream();
    }

    /**
     * Drops pairs that leave their strongly connected component until none does. A state that can no longer move is a
     * component of its own, so the pairs into it go at once: on a chain, that saves a search for each state.
     */
    private final class Pruning {
        private final int[] moves = new int[graph.states()];
        private final IntArrayList stuck = new IntArrayList();

        Components run() {
            inside.stream().filter(this::isMove).forEach(pair -> moves[graph.stateOf(pair)]++);
            IntStream.range(0, graph.states())
                    .filter(state -> moves[state] == 0)
                    .forEach(stuck::add);
            while (true) {
                dropPairsIntoStuckStates();
                Components components = new Components(graph, inside);
                int before = inside.cardinality();
                for (int pair = inside.nextSetBit(0); pair >= 0; pair = inside.nextSetBit(pair + 1)) {
                    int own = components.of(graph.stateOf(pair));
                    if (graph.leadsTo(pair, target -> components.of(target) != own)) {
                        drop(pair);
                    }
                }
                if (inside.cardinality() == before) {
                    return components;
                }
            }
        }

        private boolean isMove(int pair) {
            return graph.leadsTo(pair, target -> target != graph.stateOf(pair));
        }

        private void dropPairsIntoStuckStates() {
            // Clearing the highest bit makes a BitSet search for the next, so one stays set beyond the pairs.
            inside.set(graph.pairs());
            while (!stuck.isEmpty()) {
                int state = stuck.popInt();
                for (int i = graph.firstIncoming(state); i < graph.firstIncoming(state + 1); i++) {
                    int pair = graph.incoming(i);
                    if (inside.get(pair) && graph.stateOf(pair) != state) {
                        drop(pair);
                    }
                }
            }
            inside.clear(graph.pairs());
        }

        private void drop(int pair) {
            inside.clear(pair);
            if (--moves[graph.stateOf(pair)] == 0) {
                stuck.push(graph.stateOf(pair));
            }
        }
    }
}
