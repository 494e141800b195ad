package org.bellvec.verify;

import java.util.Arrays;

/** The outcomes of one action. An outcome that is not possible is left out. It is reused. */
final class Row {
    /** In place of a successor: nothing more is paid. */
    static final int END = -1;

    /** In place of a successor: the episode has missed the target that it had to reach. */
    static final int MISS = -2;

    int action;

    /** The policy's probability of the action. */
    double share;

    int size;
    int[] next = new int[8];
    double[] reward = new double[8];

    // The two are equal unless the model has intervals.
    double[] lower = new double[8];
    double[] upper = new double[8];

    void add(int successor, double least, double most, double paid) {
        if (size == next.length) {
            next = Arrays.copyOf(next, 2 * size);
            reward = Arrays.copyOf(reward, 2 * size);
            lower = Arrays.copyOf(lower, 2 * size);
            upper = Arrays.copyOf(upper, 2 * size);
        }
        next[size] = successor;
        reward[size] = paid;
        lower[size] = Math.max(0, least);
        upper[size] = most;
        size += most > 0 ? 1 : 0;
    }
}
