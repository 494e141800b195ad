package org.bellvec.backup;

import java.util.Optional;
import org.bellvec.simd.Block;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Margins;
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

    /** Whether each state has the actions 0, 1, ... without a gap, so that slots need no translation. */
    boolean slotsAreActions();

    /** Does the work that all blocks of a sweep share. It is called before them, whenever the values have changed. */
    default void prepare(Sweep sweep, KernelSet kernels) {}

    /** How many blocks of shared work follow {@link #prepare}. They can be done at the same time. */
    default int sharedBlocks() {
        return 0;
    }

    default void backUpShared(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {}

    /** All the shared work, on the calling thread. */
    default void prepareAlone(Sweep sweep, KernelSet kernels, Scratch scratch) {
        prepare(sweep, kernels);
        for (int block = 0; block < sharedBlocks(); block++) {
            backUpShared(block, sweep, kernels, scratch);
        }
    }

    /** Whether it takes the in-place modes. One with shared blocks does not. */
    default boolean sweepsInPlace() {
        return true;
    }

    /** Whether fixed sweeps gain by {@link Sweep#usePolicyRewards}. */
    default boolean usesPolicyRewards() {
        return false;
    }

    void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch);

    /** The share of the work that is rows stored one after another, whose actions {@link Margins} can skip. */
    default double rowShare() {
        return 0;
    }

    /** The share of the work that is slices with gathered successors, the slowest kind. */
    default double gatherShare() {
        return 0;
    }

    /** Room for a compact copy of a policy's rows, if sweeps would gain by it and it fits in this many bytes. */
    default Optional<CompactPolicy> compactPolicy(long budget) {
        return Optional.empty();
    }

    /** A state's reward under a slot, which may be any number for {@link Block#NO_SLOT}; 0 if no kernel will ask for it. */
    default double policyReward(int block, int state, int slot) {
        return 0;
    }
}
