package org.bellvec.simd;

/**
 * A slice puts one of eight states in each lane.
 *
 * <p>Its table entry points to its record, its rewards (eight for each slot) and its gathered cells. The record holds
 * only the pattern, so neighbouring slices can share one. It starts with the number of <i>groups</i> and of gathered
 * cells, followed by a header for each group. Group g holds slot g of all eight states as <i>columns</i> of eight
 * probabilities, summed in this order:
 *
 * <ol>
 *   <li>gathered columns, of eight cells each. A cell is an entry of the block's successors and probabilities.
 *   <li>adjacent columns, two ints each: where the probabilities are, and the distance from each lane's state to its
 *       successor. They cost one plain load.
 *   <li>common columns, two ints each: where the probabilities are, and the one successor of all lanes.
 * </ol>
 *
 * <p>Lanes that a column does not serve have probability 0. A lane without the slot has a reward of NaN, which wins no
 * comparison. Equal vectors of doubles may be stored once.
 */
public final class SliceLayout {
    public static final int ENTRY_RECORD = 0;
    public static final int ENTRY_REWARDS = 1;
    public static final int ENTRY_CELLS = 2;
    public static final int ENTRY_INTS = 3;

    public static final int GROUPS = 0;
    public static final int CELLS = 1;

    /** Relative to the start of the record, as are the next two. */
    public static final int ADJACENT_FROM = 0;

    public static final int COMMON_FROM = 1;
    public static final int COMMON_TO = 2;

    /** Relative to the slice's first cell, as is the next. */
    public static final int CELLS_FROM = 3;

    public static final int CELLS_TO = 4;
    public static final int HEADER_INTS = 5;

    /** Slices that share a record are backed up this many at a time, which spreads the cost of reading it. */
    static final int RUN = 4;

    private SliceLayout() {}

    public static int headerAt(int record, int slot) {
        return record + 2 + slot * HEADER_INTS;
    }

    /** Whether {@link #RUN} slices from this table entry on share a record, and it has no gathered cells. */
    private static boolean startsRun(int[] code, int entry) {
        int record = code[entry + ENTRY_RECORD];
        // Only neighbours share a record, so the slices in between have it too.
        return code[record + CELLS] == 0 && code[entry + (RUN - 1) * ENTRY_INTS + ENTRY_RECORD] == record;
    }

    /** How many slices to back up next, which is also the unit of an in-place sweep: a run, or else one. */
    static int nextSlices(int[] code, int table, int slices, int done, boolean descending) {
        return done + RUN <= slices && startsRun(code, table + (descending ? slices - done - RUN : done) * ENTRY_INTS)
                ? RUN
                : 1;
    }
}
