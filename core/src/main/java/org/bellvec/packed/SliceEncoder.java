package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

import java.util.Arrays;
import org.bellvec.simd.Block;
import org.bellvec.simd.SliceLayout;

/** Writes a slice in the {@link SliceLayout}, finding the columns that need no gather. */
final class SliceEncoder {
    /** A column that serves fewer lanes than this is left to the gathers, where it takes less memory. */
    private static final int FEWEST_LANES = 5;

    /** In shorter rows, looking for a column costs no more than ruling it out. */
    private static final int SHORTEST_FILTERED_ROW = 5;

    /** What a column that needs no gather costs beside one that does, and what it adds if its probabilities are not shared. */
    private static final double COLUMN = 0.15;

    private static final double OWN_PROBABILITIES = 0.45;

    private final BlockBuffer block;
    private final int paddedStates;
    private final int[] from = new int[SLICE];
    private final int[] to = new int[SLICE];
    private final int[] cursor = new int[SLICE];

    /** How many of each lane's entries no column has taken. A taken one has its probability negated. */
    private final int[] left = new int[SLICE];

    /** For each lane, a bit for each of its successors modulo 64. */
    private final long[] signatures = new long[SLICE];

    private final double[] vector = new double[SLICE];
    private SliceRows rows = new SliceRows();
    private int latestRecord;
    private int latestRewards;

    SliceEncoder(BlockBuffer block, int states) {
        this.block = block;
        paddedStates = Block.padded(states);
    }

    /** Consumes the rows; returns whether the slice shares the record of the one before. */
    boolean encode(SliceRows slice) {
        rows = slice;
        boolean startsBlock = block.codeSize == 0;
        int groups = rows.mostSlots();
        int record = block.reserveCode(2 + (long) groups * SliceLayout.HEADER_INTS);
        int firstCell = block.cells;
        for (int slot = 0; slot < groups; slot++) {
            encodeGroup(record, slot, firstCell);
        }
        set(record + SliceLayout.GROUPS, groups);
        set(record + SliceLayout.CELLS, block.cells - firstCell);
        boolean repeats =
                !startsBlock && Arrays.equals(block.code, latestRecord, record, block.code, record, block.codeSize);
        if (repeats) {
            block.codeSize = record;
        } else {
            latestRecord = record;
        }
        block.addToTable(latestRecord);
        block.addToTable(encodeRewards(groups, startsBlock));
        block.addToTable(firstCell);
        return repeats;
    }

    private int encodeRewards(int groups, boolean startsBlock) {
        int at = block.reserveData((long) groups * SLICE);
        for (int slot = 0; slot < groups; slot++) {
            for (int lane = 0; lane < SLICE; lane++) {
                boolean present = slot < rows.slots(lane);
                block.data[at + slot * SLICE + lane] = present ? rows.rewards[rows.firstRow[lane] + slot] : Double.NaN;
            }
        }
        int latestEnd = latestRewards + groups * SLICE;
        if (!startsBlock
                && latestEnd <= at
                && Arrays.equals(block.data, latestRewards, latestEnd, block.data, at, block.dataSize)) {
            block.dataSize = at;
        } else {
            latestRewards = at;
        }
        return latestRewards;
    }

    private void encodeGroup(int record, int slot, int firstCell) {
        int longest = 0;
        for (int lane = 0; lane < SLICE; lane++) {
            boolean present = slot < rows.slots(lane);
            int row = rows.firstRow[lane] + slot;
            from[lane] = present ? rows.firstEntry[row] : 0;
            to[lane] = present ? rows.firstEntry[row + 1] : 0;
            left[lane] = to[lane] - from[lane];
            // On a tie a middle lane leads, because the outer ones are the likeliest to sit at a boundary.
            if (to[lane] - from[lane] + (lane <= SLICE / 2 ? 1 : 0) > to[longest] - from[longest]) {
                longest = lane;
            }
        }
        int header = SliceLayout.headerAt(record, slot);
        set(header + SliceLayout.ADJACENT_FROM, block.codeSize - record);
        int codeBefore = block.codeSize;
        int dataBefore = block.dataSize;
        boolean filtered = left[longest] >= SHORTEST_FILTERED_ROW;
        if (filtered) {
            sign();
        }
        if (!sameEnds(longest)) {
            takeColumns(longest, 1, filtered ? candidates(1) : -1);
        }
        set(header + SliceLayout.COMMON_FROM, block.codeSize - record);
        takeColumns(longest, 0, filtered ? candidates(0) : -1);
        if (block.codeSize > codeBefore && costSince(codeBefore, dataBefore) > to[longest] - from[longest]) {
            block.codeSize = codeBefore;
            block.dataSize = dataBefore;
            set(header + SliceLayout.COMMON_FROM, block.codeSize - record);
            giveBack();
        }
        set(header + SliceLayout.COMMON_TO, block.codeSize - record);
        set(header + SliceLayout.CELLS_FROM, block.cells - firstCell);
        gatherTheRest();
        set(header + SliceLayout.CELLS_TO, block.cells - firstCell);
    }

    /** In gathered columns. Those that serve only some lanes leave the others' entries to be gathered all the same. */
    private double costSince(int codeBefore, int dataBefore) {
        return COLUMN * (block.codeSize - codeBefore) / 2
                + OWN_PROBABILITIES * (block.dataSize - dataBefore) / SLICE
                + mostLeft();
    }

    private int mostLeft() {
        int most = 0;
        for (int count : left) {
            most = Math.max(most, count);
        }
        return most;
    }

    private void giveBack() {
        for (int lane = 0; lane < SLICE; lane++) {
            left[lane] = to[lane] - from[lane];
            for (int entry = from[lane]; entry < to[lane]; entry++) {
                rows.probabilities[entry] = Math.abs(rows.probabilities[entry]);
            }
        }
    }

    /** Takes the value as an argument, since computing it may replace the array. */
    private void set(int at, int value) {
        block.code[at] = value;
    }

    /** Rows that span the same states, as small dense ones do, are best served by common columns alone. */
    private boolean sameEnds(int leader) {
        for (int lane = 0; lane < SLICE; lane++) {
            if (from[lane] < to[lane]
                    && (rows.successors[from[lane]] != rows.successors[from[leader]]
                            || rows.successors[to[lane] - 1] != rows.successors[to[leader] - 1])) {
                return false;
            }
        }
        return true;
    }

    private void sign() {
        int[] successors = rows.successors;
        for (int lane = 0; lane < SLICE; lane++) {
            long signature = 0;
            for (int entry = from[lane]; entry < to[lane]; entry++) {
                signature |= 1L << successors[entry];
            }
            signatures[lane] = signature;
        }
    }

    /** A bit for each base, modulo 64, that enough lanes may match. It spares random rows most of the search. */
    private long candidates(int stride) {
        long one = 0;
        long two = 0;
        long three = 0;
        long tooMany = 0;
        // Counts the lanes that miss, for all bits at once, up to the four that leave fewer than FEWEST_LANES.
        for (int lane = 0; lane < SLICE; lane++) {
            long misses = ~Long.rotateRight(signatures[lane], stride * lane);
            tooMany |= three & misses;
            three |= two & misses;
            two |= one & misses;
            one |= misses;
        }
        return ~tooMany;
    }

    /** Writes a column for each of the leader's successors that enough lanes match, {@code stride} apart. */
    private void takeColumns(int leader, int stride, long candidates) {
        if (candidates == 0 || left[leader] == 0) {
            return;
        }
        System.arraycopy(from, 0, cursor, 0, SLICE);
        for (int entry = from[leader]; entry < to[leader]; entry++) {
            int base = rows.successors[entry] - stride * leader;
            boolean inRange = base >= 0 && base + stride * (SLICE - 1) < paddedStates;
            if ((candidates & (1L << base)) == 0
                    || rows.probabilities[entry] < 0
                    || !inRange
                    || !enoughLanesMatch(base, stride)) {
                continue;
            }
            for (int lane = 0; lane < SLICE; lane++) {
                boolean matches = seek(lane, base + stride * lane);
                vector[lane] = matches ? rows.probabilities[cursor[lane]] : 0;
                if (matches) {
                    rows.probabilities[cursor[lane]] = -vector[lane];
                    left[lane]--;
                }
            }
            int at = block.reserveCode(2);
            set(at, block.intern(vector));
            set(at + 1, base - stride * rows.firstState);
        }
    }

    private boolean enoughLanesMatch(int base, int stride) {
        int misses = 0;
        for (int lane = 0; lane < SLICE && misses <= SLICE - FEWEST_LANES; lane++) {
            misses += seek(lane, base + stride * lane) ? 0 : 1;
        }
        return misses <= SLICE - FEWEST_LANES;
    }

    private boolean seek(int lane, int successor) {
        int at = cursor[lane];
        while (at < to[lane] && rows.successors[at] < successor) {
            at++;
        }
        cursor[lane] = at;
        return at < to[lane] && rows.successors[at] == successor && rows.probabilities[at] > 0;
    }

    private void gatherTheRest() {
        int columns = mostLeft();
        if (columns == 0) {
            return;
        }
        // Padding reads a state of this slice, whose value is likely to be in cache.
        int firstCell = block.reserveCells((long) columns * SLICE, Math.min(rows.firstState, paddedStates - 1));
        for (int lane = 0; lane < SLICE; lane++) {
            int cell = firstCell + lane;
            for (int entry = from[lane]; entry < to[lane]; entry++) {
                if (rows.probabilities[entry] > 0) {
                    block.successors[cell] = rows.successors[entry];
                    block.probabilities[cell] = rows.probabilities[entry];
                    cell += SLICE;
                }
            }
        }
    }
}
