package org.bellvec.solver.chain.krylov;

import org.bellvec.runtime.Chunks;
import org.bellvec.simd.CompressedRows;

/**
 * Orders the states by the forest in which each points to its likeliest successor, as support-tree preconditioners do
 * (Vaidya 1991). A state comes right after those that lead to it. Eliminating it then drops no likely move, and a range of
 * ranks cuts few.
 */
final class LikeliestPaths {
    private static final int NONE = -1;

    private LikeliestPaths() {}

    static Order order(Transitions chain, Chunks chunks) {
        int[] next = new int[chain.states()];
        chunks.each((from, to) -> {
            CompressedRows rows = chain.blockOf().apply(from);
            for (int state = from; state < to; state++) {
                rows = rows.has(state) ? rows : chain.blockOf().apply(state);
                next[state] = likeliest(rows, state);
            }
        });
        int[] leavesFirst = peel(next);
        int[] sizes = new int[next.length];
        for (int state : leavesFirst) {
            sizes[state]++;
            if (next[state] != NONE) {
                sizes[next[state]] += sizes[state];
            }
        }
        // Once a state has its rank, its size makes way for the end of the ranks that are free below it.
        int[] ranks = new int[next.length];
        for (int at = next.length - 1, rootsEnd = next.length; at >= 0; at--) {
            int state = leavesFirst[at];
            if (next[state] == NONE) {
                ranks[state] = rootsEnd - 1;
                rootsEnd -= sizes[state];
            } else {
                ranks[state] = sizes[next[state]] - 1;
                sizes[next[state]] -= sizes[state];
            }
            sizes[state] = ranks[state];
        }
        return Order.ofRanks(ranks);
    }

    private static int likeliest(CompressedRows rows, int state) {
        int best = NONE;
        double most = 0;
        for (int cell = rows.start(state), end = rows.start(state + 1); cell != end; cell++) {
            double weight = rows.successors[cell] == state ? 0 : rows.probabilities[cell];
            best = weight > most ? rows.successors[cell] : best;
            most = Math.max(most, weight);
        }
        return best;
    }

    /** Lists each state before its successor, and cuts each cycle to make that possible. */
    private static int[] peel(int[] next) {
        int[] waiting = new int[next.length];
        for (int target : next) {
            if (target != NONE) {
                waiting[target]++;
            }
        }
        int[] listed = new int[next.length];
        int size = 0;
        for (int state = 0; state < next.length; state++) {
            if (waiting[state] == 0) {
                listed[size++] = state;
            }
        }
        for (int at = 0; at < size; at++) {
            int target = next[listed[at]];
            if (target != NONE && --waiting[target] == 0) {
                listed[size++] = target;
            }
        }
        for (int first = 0; first < next.length; first++) {
            for (int state = first; state != NONE && waiting[state] > 0; state = next[state]) {
                waiting[state] = 0;
                listed[size++] = state;
                next[state] = next[state] == first ? NONE : next[state];
            }
        }
        return listed;
    }
}
