package org.bellvec.backup;

import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;

/** The Bellman operator of one step of a model, in blocks of states that can be backed up at the same time. */
public interface Operator {
    int blocks();

    /** A multiple of the slice height. {@code firstState(blocks())} is the padded number of states. */
    int firstState(int block);

    /** About how many multiply-adds a sweep takes. */
    long work();

    RowFacts facts();

    /** Whether each state has the actions 0, 1, ... without a gap, so that slots need no translation. */
    boolean slotsAreActions();

    /** Does the work that all blocks of a sweep share. It is called before them, whenever the values have changed. */
    default void prepare(Sweep sweep, KernelSet kernels) {}

    void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch);
}
