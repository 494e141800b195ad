package org.bellvec.simd;

import java.lang.foreign.MemorySegment;

/**
 * The packed transitions of consecutive states: the unit of storage and of parallel work. A state's actions are numbered
 * from 0 by <i>slot</i>. Positions count elements from the start of their segment.
 *
 * @param sliced whether a record describes eight states ({@link SliceLayout}) or one ({@link RowLayout})
 * @param firstState a multiple of {@link #SLICE}
 * @param states a multiple of {@link #SLICE}; states past the model's last are terminal
 * @param code ints: the records, and at the end a table with an entry for each slice or state
 * @param data doubles that the code points to: rewards, and probabilities whose successors follow a pattern
 * @param successors the {@link BlockSuccessors} that follow no pattern, in the order of use. Hardware prefetch needs that:
 *     mixed in with the probabilities, they made a sweep a third slower.
 * @param probabilities doubles, one for each of those successors
 */
public record Block(
        boolean sliced,
        int firstState,
        int states,
        MemorySegment code,
        MemorySegment data,
        MemorySegment successors,
        MemorySegment probabilities) {
    /** States per slice. A constant, so that no result depends on the vector width. */
    public static final int SLICE = 8;

    /** The slot chosen in a state that has no actions. */
    public static final int NO_SLOT = -1;

    /** The length of an array with a place for each of {@code count} states, in whole slices. */
    public static int padded(int count) {
        return (count + SLICE - 1) & -SLICE;
    }

    @Override
    public MemorySegment code() {
        return OffHeap.of(code);
    }

    @Override
    public MemorySegment data() {
        return OffHeap.of(data);
    }

    @Override
    public MemorySegment successors() {
        return OffHeap.of(successors);
    }

    @Override
    public MemorySegment probabilities() {
        return OffHeap.of(probabilities);
    }

    public int cells() {
        return (int) (probabilities.byteSize() / Double.BYTES);
    }

    public int codeLength() {
        return (int) (code.byteSize() / Integer.BYTES);
    }

    /** Where the table starts in the code. */
    public int tableAt() {
        return codeLength() - (sliced ? states / SLICE * SliceLayout.ENTRY_INTS : states);
    }
}
