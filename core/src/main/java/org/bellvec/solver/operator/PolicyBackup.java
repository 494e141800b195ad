package org.bellvec.solver.operator;

import org.jspecify.annotations.Nullable;

/** The Bellman operator of a fixed policy, which is affine: T·v = r + γP·v. */
public interface PolicyBackup extends Backup {
    /** Writes γP·values to {@code out}. */
    void applyWithoutRewards(double[] values, double[] out);

    /** As {@link #apply}, where the change is not wanted. */
    default void applyUnmeasured(double[] values, double[] out) {
        apply(values, out);
    }

    /** The policy's rows, where they are followed. */
    default @Nullable GreedyPolicy rows() {
        return null;
    }

    /** Whether its linear part is γP itself. Otherwise the {@link #rows} only come close to it. */
    default boolean isPlain() {
        return true;
    }
}
