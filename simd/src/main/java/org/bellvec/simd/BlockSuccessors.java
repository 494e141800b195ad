package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.function.LongFunction;

/** Reads and writes a block's successors. Each is an int, or in a <i>narrow</i> block its three low bytes, with one spare byte at the end. */
public final class BlockSuccessors {
    /** How many states three bytes can number. */
    private static final int MOST_NARROW_TARGETS = 1 << 24;

    /** Narrow successors rule out the gather instruction, so only models that need the memory have them. */
    private static final int FEWEST_NARROW_TARGETS = 1 << 22;

    private static final int NARROW_BYTES = 3;
    private static final ValueLayout.OfInt LOW_BYTE_FIRST = JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private BlockSuccessors() {}

    public static boolean narrowingPays(int targets) {
        return targets > FEWEST_NARROW_TARGETS && targets <= MOST_NARROW_TARGETS;
    }

    /** Narrow blocks are told by their size, so they have at least two cells. */
    public static MemorySegment narrow(int[] successors, int cells, LongFunction<MemorySegment> memory) {
        MemorySegment segment = memory.apply((long) NARROW_BYTES * cells + 1);
        for (int cell = 0; cell < cells; cell++) {
            segment.set(LOW_BYTE_FIRST, (long) NARROW_BYTES * cell, successors[cell]);
        }
        return segment;
    }

    /** The same block with an int for each successor. */
    public static Block widened(Block block, SegmentAllocator memory) {
        if (!areNarrow(block)) {
            return block;
        }
        MemorySegment wide = memory.allocate(JAVA_INT, block.cells());
        for (int cell = 0; cell < block.cells(); cell++) {
            wide.setAtIndex(JAVA_INT, cell, at(block, cell));
        }
        return new Block(
                block.sliced(),
                block.firstState(),
                block.states(),
                block.code(),
                block.data(),
                wide,
                block.probabilities());
    }

    static boolean areNarrow(Block block) {
        return 2 * block.successors().byteSize() < block.probabilities().byteSize();
    }

    public static int at(Block block, int cell) {
        return unpack(block.successors(), areNarrow(block), cell);
    }

    private static int unpack(MemorySegment successors, boolean narrow, int cell) {
        return narrow
                ? successors.get(LOW_BYTE_FIRST, (long) NARROW_BYTES * cell) & (MOST_NARROW_TARGETS - 1)
                : successors.get(JAVA_INT_UNALIGNED, (long) Integer.BYTES * cell);
    }

    /** Copies those of {@code count} cells that are {@code stride} apart. */
    public static void copy(Block block, int from, int stride, int count, int[] into, int at) {
        MemorySegment successors = block.successors();
        boolean narrow = areNarrow(block);
        if (stride == 1 && !narrow) {
            MemorySegment.copy(successors, JAVA_INT, (long) Integer.BYTES * from, into, at, count);
            return;
        }
        for (int i = at, cell = from; i != at + count; i++, cell += stride) {
            into[i] = unpack(successors, narrow, cell);
        }
    }
}
