package org.bellvec.solver.chain.shortcut;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Predecessors;
import org.bellvec.solver.operator.Bellman;

/**
 * The states by their distance to where episodes end, or to a given root if none do. Within a level each sits at the mean
 * rank of its successors in the level before, which keeps a lattice's rows in line.
 */
final class FlowOrder {
    /** With fewer levels, a few policies carry the values across. */
    private static final int FEWEST_LEVELS = 100;

    private final Predecessors predecessors;
    private final int[] states;
    private final int[] levelOf;
    private final double[] rankSums;
    private final int[] rankCounts;
    private final IntArrayList levelEnds = new IntArrayList();
    private int size;
    private int levels;

    private FlowOrder(Graph graph) {
        predecessors = graph.predecessors();
        states = new int[graph.states()];
        levelOf = new int[states.length];
        rankSums = new double[states.length];
        rankCounts = new int[states.length];
    }

    static FlowOrder of(Bellman bellman, int fallbackRoot) {
        try (Graph graph = new Successors(
                bellman.model(), bellman.team(), bellman.resources().meter())) {
            FlowOrder order = new FlowOrder(graph);
            for (int i = order.predecessors.from(Graph.END); i < order.predecessors.to(Graph.END); i++) {
                order.addRoot(order.predecessors.pair(i));
            }
            if (order.size == 0) {
                order.addRoot(fallbackRoot);
            }
            order.spreadFrom(0);
            for (int state = 0; state < bellman.states(); state++) {
                int known = order.size;
                order.addRoot(state);
                order.spreadFrom(known);
            }
            return order;
        }
    }

    private void addRoot(int state) {
        if (levelOf[state] == 0) {
            levelOf[state] = 1;
            states[size++] = state;
        }
    }

    private void spreadFrom(int first) {
        int from = first;
        for (int level = 2; from < size; level++) {
            int to = size;
            levelEnds.add(to);
            for (int rank = from; rank < to; rank++) {
                for (int i = predecessors.from(states[rank]); i < predecessors.to(states[rank]); i++) {
                    reach(predecessors.pair(i), level, rank);
                }
            }
            IntArrays.quickSort(
                    states,
                    to,
                    size,
                    (a, b) -> Double.compare(rankSums[a] / rankCounts[a], rankSums[b] / rankCounts[b]));
            levels = Math.max(levels, level - 1);
            from = to;
        }
    }

    private void reach(int state, int level, int successorRank) {
        if (levelOf[state] == 0) {
            levelOf[state] = level;
            states[size++] = state;
        }
        if (levelOf[state] == level) {
            rankSums[state] += successorRank;
            rankCounts[state]++;
        }
    }

    int[] states() {
        return states;
    }

    /** Where each level ends among the {@link #states}. */
    int[] levelEnds() {
        return levelEnds.toIntArray();
    }

    boolean isDeep() {
        return levels >= FEWEST_LEVELS;
    }
}
