package org.bellvec.solver.operator;

import org.bellvec.simd.Change;

/** Rows without a discount, on the kernels. */
public interface SweptRows {
    Bellman bellman();

    /** Bounds the distance between a computed sweep and the exact one of the user's model. */
    double noise(Change change);

    /** What each state's slot stands for in a solution. */
    int[] pairs(int[] slots);
}
