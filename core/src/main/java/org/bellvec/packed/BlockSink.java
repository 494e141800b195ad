package org.bellvec.packed;

import java.lang.foreign.MemorySegment;

/** Where a packer puts its blocks. */
public interface BlockSink {
    /** Native memory for a section of the next block. */
    MemorySegment allocate(long bytes);

    void accept(StoredBlock block);

    /**
     * Whether the blocks stay in memory. They may then have narrow {@link org.bellvec.simd.BlockSuccessors}, which no file has, and
     * their {@link Fingerprint} can wait until it is wanted.
     */
    default boolean keepsBlocks() {
        return false;
    }
}
