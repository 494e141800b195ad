package org.bellvec.solver.chain.krylov;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** A numbering of the states. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Order(int[] stateAt, int[] rankOf) {
    /** Takes over the ranks. */
    static Order ofRanks(int[] rankOf) {
        int[] stateAt = new int[rankOf.length];
        for (int state = 0; state < rankOf.length; state++) {
            stateAt[rankOf[state]] = state;
        }
        return new Order(stateAt, rankOf);
    }

    static Order of(int states, IntUnaryOperator rank) {
        int[] rankOf = new int[states];
        Arrays.setAll(rankOf, rank);
        return ofRanks(rankOf);
    }
}
