package org.bellvec.solver.chain.krylov;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.bellvec.simd.CompressedRows;
import org.bellvec.simd.Fma;

/**
 * An incomplete factorisation M = (I − L)·E·(I − U) of A over a range of ranks (Meijerink and van der Vorst 1977). It keeps
 * only the entries that A has and those within a narrow band, so there, or on a chain that moves one way, it is exact. Over half of
 * what it drops is counted as staying put (Gustafsson 1978), so that it is also nearly exact on values that vary slowly.
 *
 * <p>It also keeps what the factors lack of A. The two triangular solves then give the product with A too (Eisenstat 1981).
 * Each diagonal makes up for the rounding of the {@link Triangle}s, so that the chance of ending keeps its digits.
 */
final class IncompleteLu {
    /** The share of a dropped entry that is counted as ending the episode. */
    private static final double LOST = 0.4;

    /** Of the weight of leaving. It keeps M regular where a policy never ends. */
    private static final double LEAST_PIVOT = 1e-8;

    private final int from;
    private final int to;
    private final int states;

    /** A row's first entries are what the factors lack, and read the second half of a vector. */
    private final Triangle lower;

    private final Triangle upper;

    /** By row: E, its inverse, what the factors lack of the diagonal, and the share of E that ends the episode. */
    private final double[] pivots;

    private final double[] inverses;
    private final double[] diagonal;
    private final double[] ending;

    /** The row in hand. Entry 0 takes what has no entry, and the last what returns to the state itself. */
    private final int[] entryOf;

    private int[] columns = {};
    private double[] given = {};
    private double[] weights = {};
    private int size;
    private int earlier;
    /** The last column of the latest row that was filled. */
    private int reach;

    /** What ends the episode at once, what leaves the range, and the sum of that as it is kept. */
    private double ends;

    private double outside;
    private double kept;

    private long work;

    IncompleteLu(int from, int to, int states, int cells) {
        this.from = from;
        this.to = to;
        this.states = states;
        lower = new Triangle(to - from, 2 * states, cells - cells / 4);
        upper = new Triangle(to - from, 2 * states, cells - cells / 4);
        pivots = new double[to - from];
        inverses = new double[to - from];
        diagonal = new double[to - from];
        ending = new double[to - from];
        entryOf = new int[to - from];
    }

    void factor(Transitions chain, Order order) {
        lower.size = 0;
        upper.size = 0;

        work = 0;
        reach = 0;
        CompressedRows rows = new CompressedRows(0, 0);
        for (int row = 0; row < to - from; row++) {
            int state = order.stateAt()[from + row];
            rows = rows.has(state) ? rows : chain.blockOf().apply(state);
            load(row, rows, state, chain, order.rankOf());
            store(row, eliminate(row) + (chain.transposed() ? 1 : LOST) * weights[0]);
        }
    }

    /** Takes a row in hand, with its columns in order. What leaves the range goes straight to what the factors lack. */
    private void load(int row, CompressedRows rows, int state, Transitions chain, int[] ranks) {
        double discount = chain.discount();
        int firstCell = rows.start(state);
        int cells = rows.start(state + 1) - firstCell;
        int widest = (int) Math.min(Integer.MAX_VALUE / 4, chain.widestBand(cells));
        if (columns.length <= widest + 1) {
            columns = new int[2 * (widest + 1)];
            given = new double[columns.length];
            weights = new double[columns.length];
        }
        // What leaves the range takes an entry each, and a column of the band up to two.
        lower.reserve(cells + 2 * widest);
        upper.reserve(widest);
        int count = 1;

        double total = 0;
        outside = 0;
        kept = 0;
        for (int cell = firstCell; cell != firstCell + cells; cell++) {
            int column = ranks[rows.successors[cell]] - from;
            double weight = discount * rows.probabilities[cell];
            total += weight;
            if (Integer.compareUnsigned(column, entryOf.length) >= 0) {
                outside += weight;
                kept += lower.add(states + from + column, -weight);
            } else if (entryOf[column] != 0) {
                weights[entryOf[column]] = given[entryOf[column]] += weight;
            } else if (column != row) {

                columns[count] = column;
                given[count] = weight;
                weights[count] = weight;
                entryOf[column] = count++;
            }
        }
        sort(columns, count);
        size = count;
        fillBand(row, widest);
        ends = 1 - total;
        entryOf[row] = size;
        weights[0] = 0;
    }

    /** Gives a narrow row all the entries that elimination can reach. */
    private void fillBand(int row, int widest) {
        int low = size > 1 ? Math.min(row, columns[1]) : row;
        int high = Math.max(reach, size > 1 ? Math.max(row, columns[size - 1]) : row);
        if (high - low <= widest) {
            reach = high;
            for (int column = low, at = 1; column <= high; column++) {
                if (column != row) {
                    columns[at++] = column;
                    if (entryOf[column] == 0) {
                        given[size] = 0;
                        weights[size] = 0;
                        entryOf[column] = size++;
                    }
                }
            }
        }
    }

    /** From index 1. Most rows are short, and already in order or in reverse. */
    private static void sort(int[] columns, int end) {
        if (end > 2 && columns[1] > columns[end - 1]) {
            IntArrays.reverse(columns, 1, end);
        }
        if (end > 32) {
            Arrays.sort(columns, 1, end);
            return;
        }
        for (int i = 2; i < end; i++) {
            int column = columns[i];
            int at = i;
            for (; at > 1 && columns[at - 1] > column; at--) {
                columns[at] = columns[at - 1];
            }
            columns[at] = column;
        }
    }

    /** Sends what enters the earlier states on to their successors. Returns what ends the episode on the way. */
    private double eliminate(int row) {
        double[] entries = upper.entries;
        double[] sums = weights;
        int[] places = entryOf;
        int mask = upper.mask;
        double ended = 0;
        int at = 1;
        for (; at != size && columns[at] < row; at++) {
            int gone = columns[at];
            double weight = sums[places[gone]];
            ended += weight * ending[gone];
            int end = upper.first[gone + 1];
            if (end - upper.first[gone] > 4 * size + 16) {
                // A hub's row would be read for each of its predecessors.
                sums[0] += weight * (1 - ending[gone]);
                continue;
            }
            work += end - upper.first[gone];
            double lacking = 0;
            for (int entry = upper.first[gone]; entry != end; entry++) {
                int place = places[Triangle.column(entries[entry], mask) - states - from];
                if (place == 0) {
                    lacking += entries[entry];
                } else {
                    sums[place] += weight * entries[entry];
                }
            }
            sums[0] += weight * lacking;
        }
        earlier = at;
        return ended;
    }

    private void store(int row, double endsOnTheWay) {
        double pivot = ends + outside + endsOnTheWay;
        double leaving = ends + outside;
        double sum = kept;
        for (int i = 1; i != size; i++) {
            int entry = entryOf[columns[i]];
            pivot += i < earlier ? 0 : weights[entry];
            leaving += given[entry];
            if (weights[entry] != given[entry]) {
                sum += lower.add(states + from + columns[i], weights[entry] - given[entry]);
            }
        }
        pivots[row] = Math.max(pivot, LEAST_PIVOT * (leaving > 0 ? leaving : 1));
        double inverse = 1 / pivots[row];
        inverses[row] = inverse;
        ending[row] = (ends + outside + endsOnTheWay + (pivots[row] - pivot)) * inverse;

        for (int i = 1; i != size; i++) {
            int column = columns[i];
            double weight = weights[entryOf[column]];
            if (weight != 0) {
                sum -= i < earlier
                        ? lower.add(from + column, weight * inverses[column]) * pivots[column]
                        : upper.add(states + from + column, weight * inverse) * pivots[row];
            }
            entryOf[column] = 0;
        }
        entryOf[row] = 0;
        diagonal[row] = ends - (sum + 2 * pivots[row]);
        lower.first[row + 1] = lower.size;
        upper.first[row + 1] = upper.size;
    }

    /** The multiply-adds of the factorisation. */
    long work() {
        return work;
    }

    int entries() {
        return lower.size + upper.size;
    }

    /** Writes t = (I − U)⁻¹·E⁻¹·v to the second half of {@code both}, and returns its sum. */
    double backwards(double[] v, double[] both) {
        int[] first = upper.first;
        double[] entries = upper.entries;
        int mask = upper.mask;
        double total = 0;
        for (int row = to - from - 1, entry = upper.size - 1; row >= 0; row--) {
            double sum = v[from + row] * inverses[row];
            // The nearest row comes last in each sum, since it was found last.
            for (int end = first[row] - 1; entry != end; entry--) {
                sum = Fma.of(entries[entry], both[Triangle.column(entries[entry], mask)], sum);
            }
            both[states + from + row] = sum;
            total += sum;
        }
        return total;
    }

    /** Writes (I − L)⁻¹·(A·t + shift·z), where every range has found its t from v. With t = 0 it writes (I − L)⁻¹·v. */
    void forwards(double[] v, double shift, float[] z, double[] both, double[] out) {
        int[] first = lower.first;
        double[] entries = lower.entries;
        int mask = lower.mask;
        for (int row = 0, rank = from, entry = 0; rank < to; row++, rank++) {
            double own = both[states + rank];
            double sum = Fma.of(diagonal[row], own, Fma.of(shift, z[rank], v[rank]));
            for (int end = first[row + 1]; entry != end; entry++) {
                sum = Fma.of(entries[entry], both[Triangle.column(entries[entry], mask)], sum);
            }
            both[rank] = sum;
            out[rank] = Fma.of(pivots[row], own, sum);
        }
    }
}
