package org.bellvec.solver.chain.krylov;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.bellvec.simd.CompressedRows;
import org.jspecify.annotations.Nullable;

/** Numbers a chain's states by a breadth-first search (Cuthill and McKee 1969), which puts a state near its successors if any order does. */
final class CuthillMcKee {
    private static final int SAMPLE = 2048;

    /** Successors that are this many bits nearer on average are worth a new order. */
    private static final double CLEARLY_NEARER = 2;

    private CuthillMcKee() {}

    /** Null if the chain's own order is about as good. */
    static @Nullable Order order(Transitions chain) {
        int states = chain.states();
        double own = distanceInBits(chain, state -> state);
        // A lattice of any dimension keeps its neighbours within about half the bits.
        if (own <= 0.55 * StrictMath.log(states) / StrictMath.log(2)) {
            return null;
        }
        int[] ranks = new int[states];
        int[] queue = new int[states];
        int size = 0;

        for (int root = 0; root < states; root++) {
            int at = size;
            if (ranks[root] == 0) {
                queue[size++] = root;
                ranks[root] = size;
            }
            for (; at < size; at++) {
                CompressedRows rows = chain.blockOf().apply(queue[at]);
                for (int cell = rows.start(queue[at]); cell != rows.start(queue[at] + 1); cell++) {
                    int next = rows.successors[cell];
                    if (ranks[next] == 0) {
                        queue[size++] = next;
                        ranks[next] = size;
                    }
                }
            }
        }

        Arrays.setAll(ranks, state -> ranks[state] - 1);
        return distanceInBits(chain, state -> ranks[state]) <= own - CLEARLY_NEARER ? new Order(queue, ranks) : null;
    }

    /** The mean length of the distance from a state's rank to that of its next, over a sample. */
    private static double distanceInBits(Transitions chain, IntUnaryOperator rank) {
        int states = chain.states();
        double bits = 0;
        double moving = Double.MIN_NORMAL;
        for (long state = 0; state < states; state += 1 + states / SAMPLE) {
            CompressedRows rows = chain.blockOf().apply((int) state);
            for (int cell = rows.start((int) state); cell != rows.start((int) state + 1); cell++) {
                int distance = Math.abs(rank.applyAsInt(rows.successors[cell]) - rank.applyAsInt((int) state));
                bits += rows.probabilities[cell] * (Integer.SIZE - Integer.numberOfLeadingZeros(distance));
                moving += distance > 0 ? rows.probabilities[cell] : 0;
            }
        }
        return bits / moving;
    }
}
