package org.bellvec.backup;

import org.bellvec.simd.CompressedRows;
import org.bellvec.simd.RoughRows;

/** A policy's rows in plain arrays, by block, for the solvers that read their entries. The chance of ending has no entry. */
public interface PolicyMatrix {
    /** Brings a block's exact or rough rows up to date, and returns how many cells that read. Blocks can load at the same time. */
    int load(int block, boolean rough);

    /** Says which form will be read first. */
    void expect(boolean rough);

    /** False for good once the rows have outgrown their memory. Blocks then hold anything. */
    boolean fits();

    /** The share of the blocks whose sweeps read this copy. */
    double sweptShare();

    /** The share of those whose rough rows are faster than a sweep. */
    double roughShare();

    CompressedRows block(int block);

    RoughRows rough(int block);

    CompressedRows blockOf(int state);
}
