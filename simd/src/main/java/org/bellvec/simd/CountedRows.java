package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What one action has led to from eight states, one in each lane. Its columns hold eight counts each. They are <i>common</i>, with one
 * successor for all lanes, where the states share most of their successors. Otherwise each lane has its own, and its values are fetched.
 */
public final class CountedRows {
    /** Where each of these starts in the {@link #figures}: 1/n or else 0, ln n, and the reward's mean and variance. */
    public static final int SHARES = 0;

    public static final int LOG_VISITS = SLICE;
    public static final int REWARDS = 2 * SLICE;
    public static final int REWARD_VARIANCES = 3 * SLICE;

    /** What a {@link Bonus} is multiplied by, and what is then added to it. */
    public static final int WEIGHTS = 4 * SLICE;

    public static final int OFFSETS = 5 * SLICE;

    /** No kernel reads these. */
    public static final int VISITS = 6 * SLICE;

    public static final int REWARD_SUMS = 7 * SLICE;
    public static final int REWARD_SQUARES = 8 * SLICE;

    /** What {@link Bonus#applyTo} leaves: the bonus is weight·√(slope·v + base) + 2·tail·upside, for the variance v of the next value. */
    static final int SLOPES = 9 * SLICE;

    static final int BASES = 10 * SLICE;
    static final int TAILS = 11 * SLICE;

    /** Two more, for an agent's own use. */
    public static final int SPARE = 12 * SLICE;

    /** About how many common columns cost as much as a fetched one. The form changes only some way past that. */
    private static final int FETCH = 5;

    private static final int HINTS = 16;

    /** By lane. One whose state lacks the action has a reward of NaN, which wins no comparison. */
    public final double[] figures = new double[14 * SLICE];

    boolean common = true;
    int columns;

    /** By column if they are common, and otherwise by cell. Spare cells, up to an even number of columns, have the count 0. */
    int[] successors = new int[2];

    double[] counts = new double[2 * SLICE];

    /** By lane: how many successors it has. */
    private final int[] lengths = new int[SLICE];

    private int longest;

    /** By the low bits of a successor: the column that such a one was last found in. */
    private final int[] hints = new int[HINTS];

    /** Columns or cells from the worst successor to the best, as last sorted. */
    private int[] ranking = {};

    public CountedRows() {
        Arrays.fill(figures, REWARDS, REWARDS + SLICE, Double.NaN);
    }

    /** Counts a transition. */
    public void add(int lane, int successor) {
        int column = hints[successor & (HINTS - 1)];
        if (common && successors[column] == successor && counts[column * SLICE + lane] > 0) {
            counts[column * SLICE + lane]++;
        } else {
            search(lane, successor);
        }
    }

    /** That costs far less than a plan, which reads all rows. */
    private void search(int lane, int successor) {
        int column = find(lane, successor);
        hints[successor & (HINTS - 1)] = column;
        if (column < columns && counts[column * SLICE + lane] > 0) {
            counts[column * SLICE + lane]++;
            return;
        }
        boolean longer = lengths[lane] == longest;
        put(lane, column, successor, 1);
        if (common ? columns > (FETCH + 1) * longest : longer && distinctSuccessors() <= (FETCH - 1L) * longest) {
            changeForm();
        }
    }

    /** The successor's column, or else the lane's first free one. It never stops early, since that could not be predicted. */
    private int find(int lane, int successor) {
        int end = common ? columns : lengths[lane];
        int found = end;
        for (int column = 0; column != end; column++) {
            found += (column - end) & (((successor(lane, column) ^ successor) - 1) >> 31);
        }
        return found;
    }

    private int successor(int lane, int column) {
        return successors[common ? column : column * SLICE + lane];
    }

    private void put(int lane, int column, int successor, double count) {
        if (column * SLICE == counts.length) {
            counts = Arrays.copyOf(counts, 2 * counts.length);
            successors = Arrays.copyOf(successors, 2 * successors.length);
        }
        successors[common ? column : column * SLICE + lane] = successor;
        counts[column * SLICE + lane] = count;
        columns = Math.max(columns, column + 1);
        longest = Math.max(longest, ++lengths[lane]);
    }

    private long distinctSuccessors() {
        return IntStream.range(0, columns * SLICE)
                .filter(cell -> counts[cell] > 0)
                .map(cell -> successors[cell])
                .distinct()
                .count();
    }

    private void changeForm() {
        int[] targets = new int[columns * SLICE];
        Arrays.setAll(targets, cell -> successor(cell % SLICE, cell / SLICE));
        double[] held = counts;
        common = !common;
        columns = 0;
        successors = new int[common ? 2 : 2 * SLICE];
        counts = new double[2 * SLICE];
        ranking = new int[0];
        Arrays.fill(lengths, 0);
        Arrays.fill(hints, 0);
        for (int cell = 0; cell < targets.length; cell++) {
            if (held[cell] > 0) {
                put(cell % SLICE, find(cell % SLICE, targets[cell]), targets[cell], held[cell]);
            }
        }
    }

    /** Replaces a number of visits in each lane by the sum of the values that so many of its worst transitions lead to. */
    public void sumWorst(double[] values, double[] visits) {
        int stride = common ? 1 : SLICE;
        if (ranking.length < columns * stride) {
            int known = ranking.length;
            ranking = Arrays.copyOf(ranking, columns * stride);
            for (int at = known; at < ranking.length; at++) {
                ranking[at] = at;
            }
        }
        for (int lane = 0; lane < SLICE; lane++) {
            int first = common ? 0 : lane;
            if (first == lane) {
                sort(values, first, stride);
            }
            double left = visits[lane];
            double sum = 0;
            for (int rank = first; rank < ranking.length && left > 0; rank += stride) {
                int at = ranking[rank];
                double count = counts[common ? at * SLICE + lane : at];
                double part = count < left ? count : left;
                sum += part * values[successors[at]];
                left -= part;
            }
            visits[lane] = sum;
        }
    }

    /** By insertion, since the order changes little from one step to the next. */
    private void sort(double[] values, int first, int stride) {
        for (int rank = first + stride; rank < ranking.length; rank += stride) {
            int moved = ranking[rank];
            double value = values[successors[moved]];
            int at = rank;
            for (; at > first && values[successors[ranking[at - stride]]] > value; at -= stride) {
                ranking[at] = ranking[at - stride];
            }
            ranking[at] = moved;
        }
    }
}
