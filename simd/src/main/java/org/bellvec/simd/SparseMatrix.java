package org.bellvec.simd;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A matrix in compressed rows. It takes over its arrays, and is immutable. */
public final class SparseMatrix {
    /** Rows that a kernel can multiply together, if they have the same columns. */
    static final int BAND = 4;

    final int[] first;
    final int[] columns;
    final double[] values;
    /** For each {@link #BAND} rows, whether they have the same columns. */
    final boolean[] banded;

    /** Row i has the entries from {@code first[i]} to before {@code first[i + 1]}. */
    public SparseMatrix(int[] first, int[] columns, double[] values) {
        this.first = first;
        this.columns = columns;
        this.values = values;
        banded = new boolean[(first.length - 1) / BAND];
        for (int band = 0; band < banded.length; band++) {
            banded[band] = true;
            for (int row = band * BAND + 1; row < (band + 1) * BAND; row++) {
                banded[band] &= Arrays.equals(columns, first[row - 1], first[row], columns, first[row], first[row + 1]);
            }
        }
    }

    /** The matrix in which each entry has moved to the sum of the offsets of its column and of its row. */
    public SparseMatrix moved(int[] byColumn, int[] byRow) {
        int[] moved = new int[columns.length];
        for (int row = 0; row + 1 < first.length; row++) {
            for (int entry = first[row]; entry < first[row + 1]; entry++) {
                moved[entry] = byColumn[columns[entry]] + byRow[row];
            }
        }
        return new SparseMatrix(first, moved, values);
    }

    /** The matrix of these rows. */
    public SparseMatrix rows(int[] kept) {
        int[] starts = new int[kept.length + 1];
        for (int row = 0; row < kept.length; row++) {
            starts[row + 1] = starts[row] + length(kept[row]);
        }
        int[] keptColumns = new int[starts[kept.length]];
        double[] keptValues = new double[keptColumns.length];
        for (int row = 0; row < kept.length; row++) {
            System.arraycopy(columns, first[kept[row]], keptColumns, starts[row], length(kept[row]));
            System.arraycopy(values, first[kept[row]], keptValues, starts[row], length(kept[row]));
        }
        return new SparseMatrix(starts, keptColumns, keptValues);
    }

    public int hashOfRow(int row) {
        int hash = 0;
        for (int entry = first[row]; entry < first[row + 1]; entry++) {
            hash = 31 * (31 * hash + columns[entry]) + Double.hashCode(values[entry]);
        }
        return hash;
    }

    public boolean haveEqualRows(int one, int other) {
        return Arrays.equals(columns, first[one], first[one + 1], columns, first[other], first[other + 1])
                && Arrays.equals(values, first[one], first[one + 1], values, first[other], first[other + 1]);
    }

    /** How many rows a kernel should be given at a time, at least. */
    public int rowsTogether() {
        return IntStream.range(0, banded.length).anyMatch(band -> banded[band]) ? BAND : 1;
    }

    public int entries() {
        return columns.length;
    }

    public int first(int row) {
        return first[row];
    }

    public int length(int row) {
        return first[row + 1] - first[row];
    }

    public int column(int entry) {
        return columns[entry];
    }

    public double value(int entry) {
        return values[entry];
    }
}
