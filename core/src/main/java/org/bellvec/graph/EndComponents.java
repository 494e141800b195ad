package org.bellvec.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The maximal end components (de Alfaro 1997): sets of states that some policy never leaves, and can move freely within.
 * Pairs that leave their strongly connected component are dropped until none does.
 */
public final class EndComponents {
    private final BitSet inside;
    private final int[] componentOf;
    private int count;

    /** Of the graph with these pairs alone. */
    public EndComponents(Graph graph, BitSet allowed) {
        inside = (BitSet) allowed.clone();
        componentOf = new int[inside.isEmpty() ? 0 : graph.states()];
        Arrays.fill(componentOf, Graph.NONE);
        while (!inside.isEmpty()) {
            Components components = new Components(graph, inside::get);
            IntArrayList changed = dropLeavingPairs(graph, components);
            if (changed.isEmpty()) {
                number(graph, components);
                return;
            }
            if (!inside.isEmpty()) {
                new LockStepSearch(graph, inside, changed).run();
            }
        }
    }

    public static EndComponents none(Graph graph) {
        return new EndComponents(graph, new BitSet());
    }

    /** Returns the states of the pairs that it dropped. */
    private IntArrayList dropLeavingPairs(Graph graph, Components components) {
        IntArrayList changed = new IntArrayList();

        for (int pair = inside.nextSetBit(0); pair >= 0; pair = inside.nextSetBit(pair + 1)) {
            int own = components.of(graph.stateOf(pair));
            Targets targets = graph.targetsOf(pair);
            boolean leaves = false;
            for (int edge = targets.from(pair); !leaves && edge < targets.from(pair + 1); edge++) {
                leaves = targets.at(edge) == Graph.END || components.of(targets.at(edge)) != own;
            }
            if (leaves) {
                inside.clear(pair);
                changed.add(graph.stateOf(pair));
            }
        }
        return changed;
    }

    private void number(Graph graph, Components components) {
        int[] numberOf = new int[components.count()];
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
        return count == 0 ? Graph.NONE : componentOf[state];
    }

    /** Whether the pair stays within its state's component. */
    public boolean contains(int pair) {
        return inside.get(pair);
    }

    /** A copy of the set of those pairs. */
    public BitSet pairs() {
        return (BitSet) inside.clone();
    }
}
