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

    /** A hash of the rows, which tells one model from another by all but chance. */
    long fingerprint();

    Layout layout();

    /** Whether it finds actions first and slots from those, and so heeds {@link Sweep#choices}. */
    default boolean choosesActions() {
        return false;
    }

    /** Whether a transition may end the episode, as opposed to leading to a terminal state. */
    default boolean hasEndings() {
        return facts().canEnd();
    }

    /** The part of the {@link #work} that takes the expectations of all actions, even in a sweep under a policy. */
    default long sharedWork() {
        return 0;
    }

    /**
     * Starts the work that all blocks of a sweep share. It is called before them, whenever the values have changed.
     *
     * @return how many calls of {@link #backUpShared} must follow. They can run at the same time.
     */
    default int prepare(Sweep sweep, KernelSet kernels) {
        return 0;
    }

    /** Starts another round of shared work, which may read the last one's. It is called after each, until it returns 0. */
    default int prepareFurther(Sweep sweep) {
        return 0;
    }

    default void backUpShared(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {}

    void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch);

    /** The rows that a policy takes, laid out for many sweeps. A copy of them may take up to {@code spareBytes}. */
    default PolicyRows underPolicy(long spareBytes) {
        return new PolicyRows.InPlace(this, null);
    }
}
