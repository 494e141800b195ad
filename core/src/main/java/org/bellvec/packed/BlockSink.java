package org.bellvec.packed;

import java.lang.foreign.MemorySegment;

/** Where a packer puts its blocks. */
public interface BlockSink {
    /** Native memory for a section of the next block. */
    MemorySegment allocate(long bytes);

    void accept(StoredBlock block);

    /** Whether it takes blocks with narrow {@link org.bellvec.simd.BlockSuccessors}, which no file does. */
    default boolean takesNarrow() {
        return false;
    }
}
