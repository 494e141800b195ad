package org.bellvec.solver.reduction;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.bellvec.graph.Attractors;
import org.bellvec.graph.EndComponents;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Nodes;
import org.bellvec.graph.PairList;
import org.bellvec.graph.Row;

/**
 * A graph with some end components collapsed to one state each (de Alfaro 1997), and with no pair that only leads back to its own
 * state.
 */
public final class Quotient extends Graph {
    private final Graph original;
    private final EndComponents loops;
    private final Nodes nodes;
    private final PairList pairs;
    private final IntToDoubleFunction valueOfStaying;
    private final boolean keepsRewards;

    private Quotient(
            Graph original,
            EndComponents loops,
            Nodes nodes,
            PairList pairs,
            IntToDoubleFunction valueOfStaying,
            boolean keepsRewards) {
        super(pairs.firstPairs(), original.weightError());
        this.original = original;
        this.loops = loops;
        this.nodes = nodes;
        this.pairs = pairs;
        this.valueOfStaying = valueOfStaying;
        this.keepsRewards = keepsRewards;
    }

    /**
     * Collapses the loops.
     *
     * @param removed states, in whole loops, that are left without pairs. Pairs that can lead to them are dropped.
     * @param valueOfStaying what a loop pays for staying in it for ever; NaN if that is not allowed
     * @param keepsRewards false to make that the only reward
     */
    public static Quotient of(
            Graph original,
            EndComponents loops,
            BitSet removed,
            IntToDoubleFunction valueOfStaying,
            boolean keepsRewards) {
        original.dropTargets();
        Nodes nodes = new Nodes(original, loops);
        PairList pairs = new PairList(nodes.count());
        Row row = new Row();
        IntPredicate isRemoved = target -> target != END && removed.get(target);
        IntPredicate isKept = pair -> {
            int node = nodes.of(original.stateOf(pair));
            return !loops.contains(pair)
                    && original.read(pair, row).leadsTo(target -> target == END || nodes.of(target) != node)
                    && !row.leadsTo(isRemoved);
        };
        for (int node = 0; node < nodes.count(); node++) {
            if (!removed.get(nodes.firstMember(node))) {
                if (node < loops.count() && !Double.isNaN(valueOfStaying.applyAsDouble(node))) {
                    pairs.add(NONE);
                }
                for (int state : nodes.members(node)) {
                    pairs.addAll(original, state, isKept);
                }
            }
            pairs.endState();
        }
        return new Quotient(original, loops, nodes, pairs, valueOfStaying, keepsRewards);
    }

    @Override
    public Row read(int pair, Row row) {
        if (isStaying(pair)) {
            row.clear();
            row.add(END, 1, valueOfStaying.applyAsDouble(stateOf(pair)));
            return row;
        }
        original.read(pairs.original(pair), row);
        for (int edge = 0; loops.count() > 0 && edge < row.size(); edge++) {
            row.redirect(edge, row.target(edge) == END ? END : nodes.of(row.target(edge)));
        }
        if (!keepsRewards) {
            row.dropRewards();
        }
        return row;
    }

    public int nodeOf(int state) {
        return nodes.of(state);
    }

    public int firstStateOf(int node) {
        return nodes.firstMember(node);
    }

    /** For a pair that does not {@linkplain #isStaying stay}. */
    public int originalPair(int pair) {
        return pairs.original(pair);
    }

    /** Whether the pair stands for staying in its loop for ever. */
    public boolean isStaying(int pair) {
        return pairs.original(pair) == NONE;
    }

    /**
     * Writes a policy of the quotient into one of the original. In a loop that is to be left, the other states head for the
     * one whose pair leaves. A loop to stay in keeps the pairs that it had.
     */
    public void lift(int[] pairOfNode, int[] pairOfState) {
        BitSet exits = new BitSet();
        for (int node = 0; node < nodes.count(); node++) {
            if (pairOfNode[node] != NONE && !isStaying(pairOfNode[node])) {
                int pair = pairs.original(pairOfNode[node]);
                pairOfState[original.stateOf(pair)] = pair;
                if (node < loops.count()) {
                    exits.set(original.stateOf(pair));
                }
            }
        }
        Attractors.possible(original, exits, loops::contains, pairOfState);
    }
}
