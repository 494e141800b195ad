package org.bellvec.solver.operator;

import org.jspecify.annotations.Nullable;

/** The Bellman operator of a fixed policy, which is affine: T·v = r + γP·v. */
public interface PolicyBackup extends Backup {
    /** Writes γP·values to {@code out}. */
    void applyWithoutRewards(double[] values, double[] out);

    /** The policy's rows, where they are followed. */
    default @Nullable GreedyPolicy rows() {
        return null;
    }

    /** The mean number of actions that a state may take. */
    default double choices() {
        return 1;
    }
}
