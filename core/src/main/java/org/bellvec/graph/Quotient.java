package org.bellvec.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;

/**
 * A graph with some end components collapsed to one state each, and with no pair that leads back to its own state.
 *
 * <p>Such a pair is as good as repeating it until it leaves, so its reward and its other probabilities are divided by the
 * chance of leaving. That chance is a sum and never 1 − p, so even 1e-13 keeps all its digits.
 */
public final class Quotient {
    private final Graph original;
    private final EndComponents loops;
    private final Nodes nodes;
    private final BitSet removed;
    private final boolean keepsRewards;
    private final IntArrayList originalPairs = new IntArrayList();
    private final Graph graph;

    /**
     * Collapses the loops.
     *
     * @param removed states, in whole loops, that are left without pairs. Pairs that can lead to them are dropped.
     * @param valueOfStaying what a loop pays for staying in it for ever; NaN if that is not allowed
     * @param keepsRewards false to make that the only reward
     */
    public Quotient(
            Graph original,
            EndComponents loops,
            BitSet removed,
            IntToDoubleFunction valueOfStaying,
            boolean keepsRewards) {
        this.original = original;
        this.loops = loops;
        this.removed = removed;
        this.keepsRewards = keepsRewards;
        nodes = new Nodes(original, loops);
        Graph.Builder builder = new Graph.Builder(
                (long) original.pairs() + loops.count(),
                (long) original.edges() + loops.count(),
                original.longestRow());
        for (int node = 0; node < nodes.count(); node++) {
            if (!removed.get(nodes.member(nodes.firstMember(node)))) {
                addPairs(builder, node, node < loops.count() ? valueOfStaying.applyAsDouble(node) : Double.NaN);
            }
            builder.endState();
        }
        graph = builder.build();
    }

    private void addPairs(Graph.Builder builder, int node, double valueOfStaying) {
        if (!Double.isNaN(valueOfStaying)) {
            builder.edge(Graph.END, 1);
            builder.endPair(valueOfStaying, 0);
            originalPairs.add(Graph.NONE);
        }
        for (int member = nodes.firstMember(node); member < nodes.firstMember(node + 1); member++) {
            int state = nodes.member(member);
            for (int pair = original.firstPair(state); pair < original.firstPair(state + 1); pair++) {
                if (!original.leadsTo(pair, target -> target != Graph.END && removed.get(target))) {
                    addPair(builder, node, pair);
                }
            }
        }
    }

    private void addPair(Graph.Builder builder, int node, int pair) {
        int from = original.firstEdge(pair);
        int to = original.firstEdge(pair + 1);
        double leaving = 0;
        double total = 0;
        for (int edge = from; edge < to; edge++) {
            leaving += nodeOfTarget(edge) == node ? 0 : original.probability(edge);
            total += original.probability(edge);
        }
        if (leaving == 0) {
            return;
        }
        for (int edge = from; edge < to; edge++) {
            if (nodeOfTarget(edge) != node) {
                builder.edge(nodeOfTarget(edge), original.probability(edge) / leaving);
            }
        }
        double repeats = keepsRewards ? total / leaving : 0;
        double size = leaving == total && to - from == 1
                ? original.rewardSize(pair)
                : Math.max(original.rewardSize(pair), Math.abs(original.reward(pair)));
        builder.endPair(original.reward(pair) * repeats, size * repeats);
        originalPairs.add(pair);
    }

    private int nodeOfTarget(int edge) {
        return original.target(edge) == Graph.END ? Graph.END : nodes.of(original.target(edge));
    }

    public Graph graph() {
        return graph;
    }

    public int nodeOf(int state) {
        return nodes.of(state);
    }

    public int firstStateOf(int node) {
        return nodes.member(nodes.firstMember(node));
    }

    /**
     * Writes a policy of the quotient into one of the original. In a loop that is to be left, the other states head for the
     * one whose pair leaves. A loop to stay in keeps the pairs that it had.
     */
    public void lift(int[] pairOfNode, int[] pairOfState) {
        BitSet exits = new BitSet();
        for (int node = 0; node < nodes.count(); node++) {
            int pair = pairOfNode[node] == Graph.NONE ? Graph.NONE : originalPairs.getInt(pairOfNode[node]);
            if (pair != Graph.NONE) {
                pairOfState[original.stateOf(pair)] = pair;
                if (node < loops.count()) {
                    exits.set(original.stateOf(pair));
                }
            }
        }
        Reach.attract(original, exits, loops::contains, pairOfState);
    }

    /** Whether a policy of the quotient stays in this loop. */
    public boolean stays(int[] pairOfNode, int loop) {
        return originalPairs.getInt(pairOfNode[loop]) == Graph.NONE;
    }
}
