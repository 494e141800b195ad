package org.bellvec.simd;

/**
 * A block's short rows whose probabilities are uncertain. A <i>group</i> is one slot of the eight states of a slice, a row in each lane,
 * and a <i>column</i> is one outcome of each of those rows.
 *
 * <p>A group's record in {@code data} is the vectors {@link #BASE}, {@link #SLACK} and {@link #SHIFT}, and then for each column
 * {@link #FLOOR}, {@link #HALF_ROOM} and, if the group {@link #PAYS}, {@link #REWARD}. Equal groups share a record. A row that is shorter
 * than its group repeats its first outcome, with no floor and no room.
 *
 * @param firstGroup by slice, and where the last ends
 * @param groups {@link #GROUP_INTS} for each
 * @param columns for each, the first of eight adjacent successors, or {@link #GATHERED}
 * @param successors eight for each gathered column. Any others follow those.
 * @param endings the places among those where the episode ends, whose values count as 0
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record RobustSlices(
        int firstState, int[] firstGroup, int[] groups, int[] columns, int[] successors, int[] endings, double[] data) {
    /** The work of a row grows with the square of its length. */
    public static final int MOST_COLUMNS = 16;

    public static final int GATHERED = -1;

    public static final int GROUP_INTS = 3;
    public static final int COLUMNS = 0;
    public static final int RECORD = 1;

    /** 1 if rewards differ between a row's outcomes, else 0. */
    public static final int PAYS = 2;

    /** The reward that all outcomes share; −∞ in a lane without a row. */
    public static final int BASE = 0;

    /** The probability that nature spreads over the outcomes' room. */
    public static final int SLACK = Block.SLICE;

    /** The probability that goes to the worst outcome, whatever its room. */
    public static final int SHIFT = 2 * Block.SLICE;

    public static final int HEADER = 3 * Block.SLICE;

    public static final int FLOOR = 0;
    public static final int HALF_ROOM = Block.SLICE;
    public static final int REWARD = 2 * Block.SLICE;

    /** Where an outcome of a long row is, from the start of its record. */
    public static int place(int pays, int outcome) {
        return outcome / Block.SLICE * stride(pays) + outcome % Block.SLICE;
    }

    /** The doubles of one column. */
    public static int stride(int pays) {
        return (2 + pays) * Block.SLICE;
    }
}
