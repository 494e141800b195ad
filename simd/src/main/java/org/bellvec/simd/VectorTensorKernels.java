package org.bellvec.simd;

import static org.bellvec.simd.SparseMatrix.BAND;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;
import static org.bellvec.simd.Vectors.fma;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** One column of the product in each lane. A last vector overlaps the one before, and writes the same bits again. */
final class VectorTensorKernels extends TensorKernels {
    /** Below this, reducing a vector costs more than it saves. */
    private static final int SHORTEST_RANGE = 24;

    private static final int FEW = 3;

    @Override
    public void multiply(SparseMatrix matrix, Tile tile, double[] in, double[] out) {
        int columns = tile.columns();
        if (columns < LANES) {
            super.multiply(matrix, tile, in, out);
            return;
        }
        int last = columns - LANES;
        boolean hasBands = false;
        for (int row = tile.top(); row < tile.bottom(); row++) {
            int outAt = tile.outAt() + (row - tile.top()) * tile.width();
            if (startsBand(matrix, tile, row)) {
                hasBands = true;
                row += BAND - 1;
            } else if (columns <= 2 * LANES) {
                multiplyShortRow(matrix, row, last, in, tile.inAt(), out, outAt);
            } else if (matrix.length(row) > 0 && matrix.length(row) <= FEW) {
                multiplyFew(matrix, row, last, in, tile.inAt(), out, outAt);
            } else {
                multiplyRow(matrix, row, last, in, tile.inAt(), out, outAt);
            }
        }
        // Dense rows read the whole operand, so a few columns at a time keep it in the first-level cache.
        for (int column = 0; hasBands && column < columns; column += 2 * LANES) {
            int low = Math.min(column, last);
            int gap = Math.min(column + LANES, last) - low;
            for (int row = Math.ceilDiv(tile.top(), BAND) * BAND; row < tile.bottom(); row += BAND) {
                if (startsBand(matrix, tile, row)) {
                    int outAt = tile.outAt() + (row - tile.top()) * tile.width() + low;
                    multiplyBand(matrix, row, gap, in, tile.inAt() + low, out, outAt, tile.width());
                }
            }
        }
    }

    private static boolean startsBand(SparseMatrix matrix, Tile tile, int row) {
        return row % BAND == 0 && row + BAND <= tile.bottom() && matrix.banded[row / BAND];
    }

    @Override
    public void maximize(MaxPlusMatrix matrix, Tile tile, double discount, Tensors tensors) {
        if (tile.columns() < LANES || LANES == 2) {
            super.maximize(matrix, tile, discount, tensors);
        } else {
            VectorMaxPlus.maximize(matrix, tile, discount, tensors);
        }
    }

    /** A row's few entries stay in registers. Missing ones repeat the first with the weight 0, which changes no sum. */
    private static void multiplyFew(
            SparseMatrix matrix, int row, int last, double[] in, int inAt, double[] out, int outAt) {
        int first = matrix.first[row];
        int length = matrix.length(row);
        int at0 = inAt + matrix.columns[first];
        int at1 = length > 1 ? inAt + matrix.columns[first + 1] : at0;
        int at2 = length > 2 ? inAt + matrix.columns[first + 2] : at0;
        DoubleVector weight0 = DoubleVector.broadcast(DOUBLES, matrix.values[first]);
        DoubleVector weight1 = DoubleVector.broadcast(DOUBLES, length > 1 ? matrix.values[first + 1] : 0);
        DoubleVector weight2 = DoubleVector.broadcast(DOUBLES, length > 2 ? matrix.values[first + 2] : 0);
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        for (int next = 0; next < last + LANES; next += LANES) {
            int column = Math.min(next, last);
            DoubleVector sum = fma(weight0, DoubleVector.fromArray(DOUBLES, in, at0 + column), zero);
            sum = fma(weight1, DoubleVector.fromArray(DOUBLES, in, at1 + column), sum);
            fma(weight2, DoubleVector.fromArray(DOUBLES, in, at2 + column), sum).intoArray(out, outAt + column);
        }
    }

    /** Four vectors at a time, of which none starts after the last. */
    private static void multiplyRow(
            SparseMatrix matrix, int row, int last, double[] in, int inAt, double[] out, int outAt) {
        int[] columns = matrix.columns;
        double[] values = matrix.values;
        int first = matrix.first[row];
        int end = matrix.first[row + 1];
        for (int column = 0; column < last + LANES; column += 4 * LANES) {
            int at0 = Math.min(column, last);
            int at1 = Math.min(column + LANES, last);
            int at2 = Math.min(column + 2 * LANES, last);
            int at3 = Math.min(column + 3 * LANES, last);
            DoubleVector sum0 = DoubleVector.zero(DOUBLES);
            DoubleVector sum1 = sum0;
            DoubleVector sum2 = sum0;
            DoubleVector sum3 = sum0;
            for (int entry = first; entry != end; entry++) {
                int at = inAt + columns[entry];
                DoubleVector weight = DoubleVector.broadcast(DOUBLES, values[entry]);
                sum0 = fma(weight, DoubleVector.fromArray(DOUBLES, in, at + at0), sum0);
                sum1 = fma(weight, DoubleVector.fromArray(DOUBLES, in, at + at1), sum1);
                sum2 = fma(weight, DoubleVector.fromArray(DOUBLES, in, at + at2), sum2);
                sum3 = fma(weight, DoubleVector.fromArray(DOUBLES, in, at + at3), sum3);
            }
            sum0.intoArray(out, outAt + at0);
            sum1.intoArray(out, outAt + at1);
            sum2.intoArray(out, outAt + at2);
            sum3.intoArray(out, outAt + at3);
        }
    }

    private static void multiplyShortRow(
            SparseMatrix matrix, int row, int gap, double[] in, int inAt, double[] out, int outAt) {
        int[] columns = matrix.columns;
        double[] values = matrix.values;
        DoubleVector lows = DoubleVector.zero(DOUBLES);
        DoubleVector highs = lows;
        for (int entry = matrix.first[row], end = matrix.first[row + 1]; entry < end; entry++) {
            int at = inAt + columns[entry];
            DoubleVector weight = DoubleVector.broadcast(DOUBLES, values[entry]);
            lows = fma(weight, DoubleVector.fromArray(DOUBLES, in, at), lows);
            highs = fma(weight, DoubleVector.fromArray(DOUBLES, in, at + gap), highs);
        }
        lows.intoArray(out, outAt);
        highs.intoArray(out, outAt + gap);
    }

    /** Four rows share each load, and eight sums keep both multipliers busy. */
    private static void multiplyBand(
            SparseMatrix matrix, int row, int gap, double[] in, int inAt, double[] out, int outAt, int width) {
        int[] columns = matrix.columns;
        double[] values = matrix.values;
        int length = matrix.length(row);
        DoubleVector low0 = DoubleVector.zero(DOUBLES);
        DoubleVector low1 = low0;
        DoubleVector low2 = low0;
        DoubleVector low3 = low0;
        DoubleVector high0 = low0;
        DoubleVector high1 = low0;
        DoubleVector high2 = low0;
        DoubleVector high3 = low0;
        for (int entry = matrix.first[row], end = entry + length; entry < end; entry++) {
            int at = inAt + columns[entry];
            DoubleVector lows = DoubleVector.fromArray(DOUBLES, in, at);
            DoubleVector highs = DoubleVector.fromArray(DOUBLES, in, at + gap);
            DoubleVector weight = DoubleVector.broadcast(DOUBLES, values[entry]);
            low0 = fma(weight, lows, low0);
            high0 = fma(weight, highs, high0);
            weight = DoubleVector.broadcast(DOUBLES, values[entry + length]);
            low1 = fma(weight, lows, low1);
            high1 = fma(weight, highs, high1);
            weight = DoubleVector.broadcast(DOUBLES, values[entry + 2 * length]);
            low2 = fma(weight, lows, low2);
            high2 = fma(weight, highs, high2);
            weight = DoubleVector.broadcast(DOUBLES, values[entry + 3 * length]);
            low3 = fma(weight, lows, low3);
            high3 = fma(weight, highs, high3);
        }

        low0.intoArray(out, outAt);
        high0.intoArray(out, outAt + gap);
        low1.intoArray(out, outAt + width);
        high1.intoArray(out, outAt + width + gap);
        low2.intoArray(out, outAt + 2 * width);
        high2.intoArray(out, outAt + 2 * width + gap);
        low3.intoArray(out, outAt + 3 * width);
        high3.intoArray(out, outAt + 3 * width + gap);
    }

    @Override
    public boolean widen(double[] values, int count, double[] range) {
        return (count < SHORTEST_RANGE || LANES == 2)
                ? super.widen(values, count, range)
                : widenByLanes(values, count, range);
    }

    private static boolean widenByLanes(double[] values, int count, double[] range) {
        DoubleVector lowest = DoubleVector.fromArray(DOUBLES, values, count - LANES);
        DoubleVector highest = lowest;
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        // 0·x is 0 for a finite x, and otherwise NaN.
        DoubleVector zeros = fma(zero, lowest, zero);
        for (int i = 0; i < count - LANES; i += 2 * LANES) {
            DoubleVector first = DoubleVector.fromArray(DOUBLES, values, i);
            DoubleVector second = DoubleVector.fromArray(DOUBLES, values, Math.min(i + LANES, count - LANES));
            // Ordering the two first halves the chain of comparisons.
            VectorMask<Double> rises = first.lt(second);
            DoubleVector smaller = second.blend(first, rises);
            DoubleVector larger = first.blend(second, rises);
            lowest = lowest.blend(smaller, smaller.lt(lowest));
            highest = highest.blend(larger, highest.lt(larger));
            zeros = fma(fma(zero, first, zero), second, zeros);
        }
        range[0] = Math.min(range[0], lowest.reduceLanes(VectorOperators.MIN));
        range[1] = Math.max(range[1], highest.reduceLanes(VectorOperators.MAX));
        return zeros.reduceLanes(VectorOperators.MAX) == 0;
    }

    @Override
    public int firstMaximum(
            double scale, double[] rewards, double discount, double[] values, int start, int count, double floor) {
        return count < SHORTEST_RANGE || LANES == 2
                ? super.firstMaximum(scale, rewards, discount, values, start, count, floor)
                : firstMaximumByLanes(scale, rewards, discount, values, start, count, floor);
    }

    /** Each lane keeps its largest sum, and where the first pair of vectors with that sum starts. */
    private static int firstMaximumByLanes(
            double scale, double[] rewards, double discount, double[] values, int start, int count, double floor) {
        DoubleVector scales = DoubleVector.broadcast(DOUBLES, scale);
        DoubleVector discounts = DoubleVector.broadcast(DOUBLES, discount);
        DoubleVector best = DoubleVector.broadcast(DOUBLES, floor);
        DoubleVector places = DoubleVector.zero(DOUBLES);
        for (int i = 0; i < count; i += 2 * LANES) {
            int at = Math.min(i, count - 2 * LANES);
            DoubleVector first = fma(
                    discounts,
                    DoubleVector.fromArray(DOUBLES, values, start + at),
                    DoubleVector.fromArray(DOUBLES, rewards, at).mul(scales));
            DoubleVector second = fma(
                    discounts,
                    DoubleVector.fromArray(DOUBLES, values, start + at + LANES),
                    DoubleVector.fromArray(DOUBLES, rewards, at + LANES).mul(scales));
            // A comparison and a blend, since max spends five more instructions on NaN and −0.
            DoubleVector larger = first.blend(second, first.lt(second));
            VectorMask<Double> rises = best.lt(larger);
            best = best.blend(larger, rises);
            places = places.blend(DoubleVector.broadcast(DOUBLES, (double) at), rises);
        }
        double largest = best.reduceLanes(VectorOperators.MAX);
        VectorMask<Double> below = best.lt(DoubleVector.broadcast(DOUBLES, largest));
        double from = places.blend(DoubleVector.broadcast(DOUBLES, (double) count), below)
                .reduceLanes(VectorOperators.MIN);
        if (!(largest > floor)) {
            return -1;
        }
        int place = (int) from;
        while (Fma.of(discount, values[start + place], scale * rewards[place]) != largest) {
            place++;
        }
        return place;
    }
}
