package org.bellvec.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds where a policy settles, if that is one place and every way there is short. No episode of the graph ends. */
public final class Unichain {
    /** A state that stays put more often than this is slow to settle. */
    private static final double MOST_STAYING = 0.95;

    private Unichain() {}

    /** The first state of the only recurrent class of a chain that one of the graph's policies makes, or else {@link Graph#NONE}. */
    public static int firstSettledState(Graph graph, Graph chain) {
        List<int[]> classes = RecurrentClasses.of(chain, _ -> true);
        if (classes.size() > 1) {
            return Graph.NONE;
        }
        int first = classes.getFirst()[0];
        // All states can return to it, so those that it leads to are its end component.
        BitSet component = reachable(graph, first);
        return canLinger(graph, pair -> !component.get(graph.stateOf(pair))) ? Graph.NONE : first;
    }

    private static BitSet reachable(Graph graph, int start) {
        BitSet seen = new BitSet();
        IntArrayList found = IntArrayList.of(start);
        seen.set(start);
        Row row = new Row();
        for (int at = 0; at < found.size() && found.size() < graph.states(); at++) {
            int state = found.getInt(at);
            for (int pair = graph.firstPair(state); pair < graph.firstPair(state + 1); pair++) {
                for (int edge = graph.read(pair, row).size() - 1; edge >= 0; edge--) {
                    if (!seen.get(row.target(edge))) {
                        seen.set(row.target(edge));
                        found.add(row.target(edge));
                    }
                }
            }
        }
        return seen;
    }

    private static boolean canLinger(Graph graph, IntPredicate pairs) {
        Row row = new Row();
        return new Components(graph, pairs).count() < graph.states()
                || IntStream.range(0, graph.pairs())
                        .filter(pairs)
                        .anyMatch(pair -> graph.read(pair, row).weightLeaving(graph.stateOf(pair))
                                < (1 - MOST_STAYING) * row.totalWeight());
    }
}
