package org.bellvec.solver.chain.iterative;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.bellvec.backup.PolicyMatrix;
import org.bellvec.simd.CompressedRows;
import org.bellvec.simd.Fma;

/**
 * An incomplete factorisation of I − γP over a range of states (Meijerink and van der Vorst 1977). It keeps only the entries that P has, so on
 * a band, or a chain that moves one way, it is exact. Over half of what it drops is counted as staying put (Gustafsson 1978), so that it is also
 * nearly exact on values that vary slowly. As in a {@link org.bellvec.solver.chain.direct complete elimination}, nothing is subtracted.
 */
final class IncompleteLu {
    static final int BYTES_PER_CELL = 16;

    /** The share of a dropped entry that is counted as ending the episode. */
    private static final double LOST = 0.4;

    /** Keeps a pivot above 0 where a policy never ends. */
    private static final double LEAST_ENDING = 1e-12;

    private final int from;
    private final int to;

    /** The state of each rank, and each state's rank; empty if they are the same. */
    private final int[] order;

    private final int[] ranks;

    private final Triangle lower;
    private final Triangle upper;

    /** By row: 1 over the weight of leaving it, and the share of that which ends the episode. */
    private final double[] inverse;

    private final double[] ending;
    private final int[] entryOf;
    private final double[] solved;

    private int[] columns = new int[16];
    private double[] weights = new double[columns.length];

    private static final class Triangle {
        final int[] first;
        int[] columns;
        float[] weights;
        int size;

        Triangle(int rows) {
            first = new int[rows + 1];
            columns = new int[rows];
            weights = new float[rows];
        }

        void add(int column, double weight) {
            if (size == columns.length) {
                columns = Arrays.copyOf(columns, 2 * size);
                weights = Arrays.copyOf(weights, 2 * size);
            }
            columns[size] = column;
            weights[size++] = (float) weight;
        }
    }

    /** For these ranks. A move to any other counts as ending the episode. */
    IncompleteLu(int from, int to, int[] order, int[] ranks) {
        this.from = from;
        this.to = to;
        this.order = order;
        this.ranks = ranks;
        lower = new Triangle(to - from);
        upper = new Triangle(to - from);
        inverse = new double[to - from];
        ending = new double[to - from];
        entryOf = new int[to - from];
        solved = new double[to - from];
    }

    /** Returns its multiply-adds. */
    long factor(PolicyMatrix matrix, double discount) {
        lower.size = 0;
        upper.size = 0;
        long work = 0;
        for (int row = 0; row < to - from; row++) {
            work += factorRow(matrix, discount, row);
        }
        return work;
    }

    private int factorRow(PolicyMatrix matrix, double discount, int row) {
        int state = order.length == 0 ? from + row : order[from + row];
        CompressedRows rows = matrix.blockOf(state);
        int firstCell = rows.first[state - rows.firstState];
        int endCell = rows.first[state - rows.firstState + 1];
        if (columns.length <= endCell - firstCell + 1) {
            columns = new int[2 * (endCell - firstCell + 1)];
            weights = new double[columns.length];
        }
        // Entry 0 takes what has no entry, and the last what returns to the state itself.
        int size = 1;
        double kept = 0;
        boolean ascending = true;
        for (int cell = firstCell; cell != endCell; cell++) {
            int column = (order.length == 0 ? rows.successors[cell] : ranks[rows.successors[cell]]) - from;
            if (column >= 0 && column < entryOf.length) {
                kept += rows.probabilities[cell];
                if (column != row) {
                    ascending &= size == 1 || columns[size - 1] < column;
                    columns[size] = column;
                    weights[size] = discount * rows.probabilities[cell];
                    entryOf[column] = size++;
                }
            }
        }
        if (!ascending) {
            IntArrays.quickSort(columns, 1, size);
        }
        entryOf[row] = size;
        weights[0] = 0;
        double ends = Math.max(LEAST_ENDING, 1 - discount * kept);
        int work = size;
        int at = 1;
        for (; at < size && columns[at] < row; at++) {
            int gone = columns[at];
            double weight = weights[entryOf[gone]];
            lower.add(gone, weight);
            ends += weight * ending[gone];
            int end = upper.first[gone + 1];
            if (end - upper.first[gone] > 4 * size + 16) {
                // A hub's row would be read for each of its predecessors.
                weights[0] += weight * (1 - ending[gone]);
                continue;
            }
            work += end - upper.first[gone];
            for (int entry = upper.first[gone]; entry != end; entry++) {
                weights[entryOf[upper.columns[entry]]] += weight * upper.weights[entry];
            }
        }
        ends += LOST * weights[0];
        double leaving = ends;
        for (int i = at; i < size; i++) {
            leaving += weights[entryOf[columns[i]]];
        }
        double share = 1 / leaving;
        inverse[row] = share;
        ending[row] = ends * share;
        for (; at < size; at++) {
            upper.add(columns[at], weights[entryOf[columns[at]]] * share);
        }
        for (int i = 1; i < size; i++) {
            entryOf[columns[i]] = 0;
        }
        entryOf[row] = 0;
        lower.first[row + 1] = lower.size;
        upper.first[row + 1] = upper.size;
        return work;
    }

    int entries() {
        return lower.size + upper.size;
    }

    /** Writes its own states' part of the solution. */
    void solve(double[] in, double[] out) {
        double[] x = solved;
        if (order.length == 0) {
            System.arraycopy(in, from, x, 0, x.length);
        } else {
            for (int row = 0; row < x.length; row++) {
                x[row] = in[order[from + row]];
            }
        }
        forwards(lower.first, lower.columns, lower.weights, inverse, x);
        backwards(upper.first, upper.columns, upper.weights, x);
        if (order.length == 0) {
            System.arraycopy(x, 0, out, from, x.length);
        } else {
            for (int row = 0; row < x.length; row++) {
                out[order[from + row]] = x[row];
            }
        }
    }

    /** The nearest row comes last in each sum, since it was found last. */
    private static void forwards(int[] first, int[] columns, float[] weights, double[] inverse, double[] x) {
        for (int row = 0, entry = 0; row < x.length; row++) {
            double sum = x[row];
            for (int end = first[row + 1]; entry != end; entry++) {
                sum = Fma.of(weights[entry], x[columns[entry]], sum);
            }
            x[row] = sum * inverse[row];
        }
    }

    private static void backwards(int[] first, int[] columns, float[] weights, double[] x) {
        for (int row = x.length - 1, entry = first[x.length] - 1; row >= 0; row--) {
            double sum = x[row];
            for (int end = first[row] - 1; entry != end; entry--) {
                sum = Fma.of(weights[entry], x[columns[entry]], sum);
            }
            x[row] = sum;
        }
    }
}
