package org.bellvec.backup;

import org.bellvec.simd.CompressedRows;

/** A policy's rows in plain arrays, by block, for the solvers that read their entries. The chance of ending has no entry. */
public interface PolicyMatrix {
    /** Brings a block up to date with the policy, and returns how many cells that read. Different blocks can load at the same time. */
    int load(int block);

    /** From now on, loading keeps the rough rows too. */
    void keepRough();

    /** Before anything is loaded: keeps the rough rows alone, in a quarter of the memory, and sweeps the model's own. */
    void keepOnlyRough();

    /** Ends that. Every block is then as if it had never been loaded. */
    void keepExact();

    /** False for good once the rows have outgrown their memory. Blocks then hold anything. */
    boolean fits();

    /** The share of the blocks whose sweeps read this copy. */
    double sweptShare();

    CompressedRows block(int block);

    CompressedRows blockOf(int state);
}
