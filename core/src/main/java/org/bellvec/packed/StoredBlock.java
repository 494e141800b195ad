package org.bellvec.packed;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.bellvec.simd.Block;

/** A block, and its {@link OutcomeTable}, which is empty if no row needs one. */
public record StoredBlock(Block block, MemorySegment outcomes) {
    /** In the order in which a file holds them. */
    public List<MemorySegment> sections() {
        return List.of(block.code(), block.data(), block.successors(), block.probabilities(), outcomes);
    }
}
