package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

import org.bellvec.simd.Block;
import org.bellvec.simd.RowLayout;

/** Writes a slice's states in the {@link RowLayout}, and tells which slices call for it. */
final class RowEncoder {
    /** Below this, adding up a row's partial sums costs more than dense storage saves. */
    private static final int SHORTEST_DENSE_ROW = 32;

    /** Padding that any slice may have, so that small uneven ones stay on the faster sliced kernel. */
    private static final int FREE_PADDING = 256;

    /** What a cell and a header cost in a row, beside a gathered cell in a slice. */
    private static final double CELL_IN_ROW = 1.2;

    private static final double HEADER = 4.5;

    /** Neighbours that share fewer successors have no pattern. */
    private static final double SHARED = 0.4;

    private static final int SAMPLE = 64;

    private final BlockBuffer block;
    private final int states;

    RowEncoder(BlockBuffer block, int states) {
        this.block = block;
        this.states = states;
    }

    /** Whether the slice is mostly dense rows, would be mostly padding with a state in each lane, or has long rows without a pattern.
     *
     * @param leaning above 1 to favour rows and below to favour slices, so that a close call does not end a block
     */
    boolean suits(SliceRows rows, double leaning) {
        long denseEntries = 0;
        long cells = 0;
        for (int slot = rows.mostSlots() - 1; slot >= 0; slot--) {
            int width = 0;
            for (int lane = 0; lane < SLICE; lane++) {
                int length = slot < rows.slots(lane) ? rows.length(rows.firstRow[lane] + slot) : 0;
                width = Math.max(width, length);
                denseEntries += isDense(length) ? length : 0;
            }
            cells += SLICE * (width + 1L);
        }

        return 2 * denseEntries > rows.entries
                || leaning * (double) cells > 3.0 * (rows.entries + (double) rows.rows) + FREE_PADDING
                || ((leaning * (double) cells > CELL_IN_ROW * rows.entries + HEADER * rows.rows
                                || leaning * rows.entries > (double) RowLayout.LONG_ROW * rows.rows)
                        && sharedByNeighbours(rows) < leaning * SHARED);
    }

    /** The share of a state's successors that the next state has too, or has moved on by one. */
    private static double sharedByNeighbours(SliceRows rows) {
        int lane = SLICE / 2;
        int shared = 0;
        int entries = 0;
        for (int slot = 0; slot < Math.min(rows.slots(lane), rows.slots(lane + 1)) && entries < SAMPLE; slot++) {
            int row = rows.firstRow[lane] + slot;
            int other = rows.firstRow[lane + 1] + slot;
            int at = rows.firstEntry[other];
            int end = rows.firstEntry[other + 1];
            for (int entry = rows.firstEntry[row]; entry < rows.firstEntry[row + 1]; entry++, entries++) {
                while (at < end && rows.successors[at] < rows.successors[entry]) {
                    at++;
                }
                shared += at < end && rows.successors[at] <= rows.successors[entry] + 1 ? 1 : 0;
            }
        }
        return entries == 0 ? 1 : (double) shared / entries;
    }

    private boolean isDense(int length) {
        return length >= SHORTEST_DENSE_ROW && length >= states / 2;
    }

    void encode(SliceRows rows) {
        int rewardsAt = block.reserveData(rows.rows);
        System.arraycopy(rows.rewards, 0, block.data, rewardsAt, rows.rows);
        for (int lane = 0; lane < SLICE; lane++) {
            int record = block.reserveCode(1 + (long) rows.slots(lane) * RowLayout.HEADER_INTS);
            block.code[record] = rows.slots(lane);
            for (int slot = 0; slot < rows.slots(lane); slot++) {
                int row = rows.firstRow[lane] + slot;
                int header = RowLayout.headerAt(record, slot);
                block.code[header + RowLayout.REWARD_AT] = rewardsAt + row;
                encodeRow(rows, row, header);
            }
            block.addToTable(record);
        }
    }

    private void encodeRow(SliceRows rows, int row, int header) {
        int first = rows.firstEntry[row];
        int entries = rows.length(row);
        int length = isDense(entries) ? Block.padded(states) : entries;
        int at = isDense(entries) ? block.reserveData(length) : block.reserveCells(length, 0);
        if (isDense(entries) && entries == states) {
            System.arraycopy(rows.probabilities, first, block.data, at, entries);
        } else if (isDense(entries)) {
            for (int entry = first; entry < first + entries; entry++) {
                block.data[at + rows.successors[entry]] = rows.probabilities[entry];
            }
        } else {
            System.arraycopy(rows.successors, first, block.successors, at, length);
            System.arraycopy(rows.probabilities, first, block.probabilities, at, length);
        }
        block.code[header + RowLayout.ENTRIES_AT] = at;
        block.code[header + RowLayout.LENGTH] = length;
        block.code[header + RowLayout.IS_DENSE] = isDense(entries) ? 1 : 0;
    }
}
