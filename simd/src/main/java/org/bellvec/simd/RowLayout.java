package org.bellvec.simd;

import java.lang.foreign.ValueLayout;

/**
 * The record of a state whose rows are stored one after another: dense rows, and rows without a pattern that are long or uneven.
 *
 * <p>It starts with the number of rows, followed by a header for each.
 * Where a block {@link #hasShortRows}, a row's entries are summed in order. Otherwise they are summed in eight interleaved
 * partial sums, which are then added as a tree.
 */
public final class RowLayout {
    public static final int REWARD_AT = 0;

    /** In the block's data for a dense row; in its successors and probabilities for any other. */
    public static final int ENTRIES_AT = 1;

    public static final int LENGTH = 2;

    /** 1 if the row has an entry for every state, padded to whole slices; otherwise 0. */
    public static final int IS_DENSE = 3;

    public static final int HEADER_INTS = 4;

    /** From this length a header costs little, and pays for itself where a row is skipped or followed on its own. */
    public static final int LONG_ROW = 32;

    private RowLayout() {}

    /** Whether they are short on average, and none is dense. The data then has no room for one beside the rewards. */
    public static boolean hasShortRows(Block block, int paddedStates) {
        long rows = ((long) block.tableAt() - block.states()) / HEADER_INTS;
        return block.cells() < LONG_ROW * rows && block.data().byteSize() / Double.BYTES < rows + paddedStates;
    }

    public static int headerAt(int record, int slot) {
        return record + 1 + slot * HEADER_INTS;
    }

    static double reward(Block block, int[] code, int header) {
        return block.data().get(ValueLayout.JAVA_DOUBLE_UNALIGNED, 8L * code[header + REWARD_AT]);
    }
}
