package org.bellvec.simd;

/**
 * Alias tables for a run of (state, action) rows, from which one outcome is drawn in constant time.
 *
 * <p>A row has a cell for each outcome. A cell is three ints: a threshold, its own successor, and its alias's. A draw
 * takes a uniform cell, and the alias if 31 more random bits pass the threshold. An ending is stored as the complement of
 * its successor.
 *
 * @param first where each row's cells start; padded to a multiple of {@link #ROW_MULTIPLE}, as are the next two
 * @param counts how many cells each row has
 * @param rowRewards each row's reward, if no row's outcomes differ in theirs; otherwise empty
 * @param cellRewards otherwise, each outcome's reward at the index of its successor
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record AliasRows(
        int[] first, int[] counts, int[] cells, double[] rowRewards, double[] cellRewards, int longestRow) {
    public static final int CELL_INTS = 3;

    /** The ints in the widest vector. */
    public static final int ROW_MULTIPLE = 2 * Block.SLICE;

    public static int padded(int rows) {
        return (rows + ROW_MULTIPLE - 1) & -ROW_MULTIPLE;
    }

    /** Where in {@code cells} the successor is that two random ints choose. */
    public int pick(int row, int cellBits, int coinBits) {
        int cell = first[row] + CELL_INTS * (int) ((Integer.toUnsignedLong(cellBits) * counts[row]) >>> 32);
        return cell + 1 + ((cells[cell] - (coinBits >>> 1)) >>> 31);
    }

    public double reward(int row, int pick) {
        return rowRewards.length > 0 ? rowRewards[row] : cellRewards[pick];
    }
}
