package org.bellvec.packed;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.List;
import org.bellvec.simd.Block;
import org.bellvec.simd.BlockSuccessors;

/** A block, and its {@link OutcomeTable}, which is empty if no row needs one. */
public record StoredBlock(Block block, MemorySegment outcomes) {
    /** In the order in which a file holds them. */
    public List<MemorySegment> sections() {
        return List.of(block.code(), block.data(), block.successors(), block.probabilities(), outcomes);
    }

    /** As a file holds it. */
    public StoredBlock widened(SegmentAllocator memory) {
        return new StoredBlock(BlockSuccessors.widened(block, memory), outcomes);
    }
}
