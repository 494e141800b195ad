package org.bellvec.backup;

/**
 * A copy of the rows that a policy takes, laid out for itself. In gathered slices each lane takes another action, so a
 * sweep under a policy would otherwise read most of the model.
 */
public interface CompactPolicy extends AutoCloseable {
    /** To be swept in the fixed mode with {@link #slots}. It gives the bits of the original under the policy. */
    Operator operator();

    int[] slots();

    /** Copies the rows of those states in a block whose slot has changed. Blocks can be done at the same time. */
    void follow(int block, int[] policy);

    @Override
    void close();
}
