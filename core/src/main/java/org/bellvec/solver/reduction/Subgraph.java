package org.bellvec.solver.reduction;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.bellvec.graph.Graph;
import org.bellvec.graph.PairList;
import org.bellvec.graph.Row;

/** Some of a graph's states as a problem of their own. An edge that leaves them ends the episode, and pays its target's value. */
public final class Subgraph extends Graph {
    private final Graph whole;
    private final int[] members;
    private final PairList pairs;
    private final int[] localIndex;
    private final IntToDoubleFunction outside;

    private Subgraph(Graph whole, int[] members, PairList pairs, int[] localIndex, IntToDoubleFunction outside) {
        super(pairs.firstPairs(), whole.weightError());
        this.whole = whole;
        this.members = members;
        this.pairs = pairs;
        this.localIndex = localIndex;
        this.outside = outside;
        for (int state = 0; state < members.length; state++) {
            localIndex[members[state]] = state;
        }
    }

    /** Cuts subgraphs from one graph, each at the cost of its own size. Close one before the next is cut. */
    public static final class Cutter {
        private final Graph whole;
        private final IntPredicate allowed;
        private final IntToDoubleFunction outside;
        private int[] localIndex = {};

        public Cutter(Graph whole, IntPredicate allowed, IntToDoubleFunction outside) {
            this.whole = whole;
            this.allowed = allowed;
            this.outside = outside;
        }

        /** Takes over the states, each of which has an allowed pair. They keep the graph's order, which the kernels gain by. */
        public Subgraph cut(int[] states) {
            if (localIndex.length == 0) {
                localIndex = new int[whole.states()];
                Arrays.fill(localIndex, NONE);
            }
            Arrays.sort(states);
            PairList pairs = new PairList(states.length);
            for (int state : states) {
                pairs.addAll(whole, state, allowed);
                pairs.endState();
            }
            return new Subgraph(whole, states, pairs, localIndex, outside);
        }
    }

    @Override
    public Row read(int pair, Row row) {
        whole.read(pairs.original(pair), row);
        for (int edge = 0; edge < row.size(); edge++) {
            int target = row.target(edge);
            if (target != END && localIndex[target] != NONE) {
                row.redirect(edge, localIndex[target]);
            } else if (target != END) {
                row.redirect(edge, END);
                row.pay(edge, outside.applyAsDouble(target));
            }
        }
        return row;
    }

    /** Ascending, and not a copy. */
    public int[] originalStates() {
        return members;
    }

    public int originalState(int state) {
        return members[state];
    }

    public int originalPair(int pair) {
        return pairs.original(pair);
    }

    @Override
    public void close() {
        super.close();
        for (int state : members) {
            localIndex[state] = NONE;
        }
    }
}
