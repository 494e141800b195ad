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

    /** The first state of a chain's only recurrent class, or else {@link Graph#NONE}. */
    public static int firstSettledState(Graph chain) {
        List<int[]> classes = RecurrentClasses.of(chain, _ -> true);
        return classes.size() > 1 ? Graph.NONE : classes.getFirst()[0];
    }

    /** Whether no policy is slow to enter the end component of a state that all states can reach. */
    public static boolean settlesSoon(Graph graph, int settled) {
        BitSet component = reachable(graph, settled);
        return !canLinger(graph, pair -> !component.get(graph.stateOf(pair)));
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
