package org.bellvec.solver.operator;

/** The Bellman operator of a fixed policy, which is affine: T·v = r + γP·v. */
public interface PolicyBackup extends Backup {
    /** Writes γP·values to {@code out}. */
    void applyWithoutRewards(double[] values, double[] out);

    /** As {@link #apply}, where the change is not wanted. */
    default void applyUnmeasured(double[] values, double[] out) {
        apply(values, out);
    }
}
