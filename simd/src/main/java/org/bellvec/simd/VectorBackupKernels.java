package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;
import static org.bellvec.simd.Vectors.fma;
import static org.bellvec.simd.Vectors.load;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/** The backup on the Vector API. A vector narrower than a slice covers it in several passes. Two lanes have no masks
 * or gathers; see {@link PairSlices}. */
final class VectorBackupKernels extends BackupKernels {
    /** Columns of a dense batch that stay in the first-level cache between those passes. */
    private static final int TILE = 256;

    private static final PairSlices PAIRS = new PairSlices();

    @Override
    void backUpSlices(Block block, Sweep sweep, Scratch scratch) {
        if (LANES == 2) {
            PAIRS.backUp(block, sweep, scratch);
        } else {
            VectorSlices.backUp(block, sweep, scratch);
        }
    }

    @Override
    void sumDenseRows(MemorySegment data, int[] code, int[] headers, double[] values, double[] sums) {
        int length = code[headers[0] + RowLayout.LENGTH];
        if (LANES == SLICE) {
            sumTile(data, code, headers, values, 0, length, sums);
            return;
        }
        for (int from = 0; from < length; from += TILE) {
            for (int lane = 0; lane < SLICE; lane += LANES) {
                sumTile(data, code, headers, values, from + lane, Math.min(length, from + TILE), sums);
            }
        }
    }

    private static void sumTile(
            MemorySegment data, int[] code, int[] headers, double[] values, int from, int to, double[] sums) {
        long row0 = code[headers[0] + RowLayout.ENTRIES_AT];
        long row1 = code[headers[1] + RowLayout.ENTRIES_AT];
        long row2 = code[headers[2] + RowLayout.ENTRIES_AT];
        long row3 = code[headers[3] + RowLayout.ENTRIES_AT];
        int at0 = sumsAt(headers[0]) + from % SLICE;
        int at1 = sumsAt(headers[1]) + from % SLICE;
        int at2 = sumsAt(headers[2]) + from % SLICE;
        int at3 = sumsAt(headers[3]) + from % SLICE;
        boolean firstTile = LANES == SLICE || from < SLICE;
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector sum0 = firstTile ? zero : DoubleVector.fromArray(DOUBLES, sums, at0);
        DoubleVector sum1 = firstTile ? zero : DoubleVector.fromArray(DOUBLES, sums, at1);
        DoubleVector sum2 = firstTile ? zero : DoubleVector.fromArray(DOUBLES, sums, at2);
        DoubleVector sum3 = firstTile ? zero : DoubleVector.fromArray(DOUBLES, sums, at3);
        for (int i = from; i < to; i += SLICE) {
            DoubleVector next = DoubleVector.fromArray(DOUBLES, values, i);
            sum0 = fma(load(data, row0 + i), next, sum0);
            sum1 = fma(load(data, row1 + i), next, sum1);
            sum2 = fma(load(data, row2 + i), next, sum2);
            sum3 = fma(load(data, row3 + i), next, sum3);
        }
        sum0.intoArray(sums, at0);
        sum1.intoArray(sums, at1);
        sum2.intoArray(sums, at2);
        sum3.intoArray(sums, at3);
    }

    @Override
    void sumCells(Block block, int at, int length, double[] values, double[] sums, int sumsAt, int[] relay) {
        if (LANES == 2) {
            ScalarBackupKernels.sumEachCell(block, at, length, values, sums, sumsAt);
            return;
        }
        for (int lane = 0; lane < SLICE; lane += LANES) {
            DoubleVector sum = DoubleVector.zero(DOUBLES);
            for (int cell = at + lane; cell < at + length; cell += SLICE) {
                sum = fma(
                        load(block.probabilities(), cell),
                        Vectors.gather(values, block.successors(), cell, relay),
                        sum);
            }
            sum.intoArray(sums, sumsAt + lane);
        }
    }

    @Override
    public void measure(double[] before, double[] after, int from, int to, Change change) {
        if (LANES == 2) {
            ScalarBackupKernels.measureEach(before, after, from, to, change);
            return;
        }
        DoubleVector lowDelta = DoubleVector.broadcast(DOUBLES, Double.POSITIVE_INFINITY);
        DoubleVector highDelta = DoubleVector.broadcast(DOUBLES, Double.NEGATIVE_INFINITY);
        DoubleVector lowValue = lowDelta;
        DoubleVector highValue = highDelta;
        int whole = from + DOUBLES.loopBound(to - from);
        // Compare and blend: min and max spend several instructions on NaN and signed zero.
        for (int i = from; i < whole; i += LANES) {
            DoubleVector value = DoubleVector.fromArray(DOUBLES, after, i);
            DoubleVector delta = value.sub(DoubleVector.fromArray(DOUBLES, before, i));
            lowDelta = lowDelta.blend(delta, delta.lt(lowDelta));
            highDelta = highDelta.blend(delta, highDelta.lt(delta));
            lowValue = lowValue.blend(value, value.lt(lowValue));
            highValue = highValue.blend(value, highValue.lt(value));
        }
        change.include(
                lowDelta.reduceLanes(VectorOperators.MIN),
                highDelta.reduceLanes(VectorOperators.MAX),
                lowValue.reduceLanes(VectorOperators.MIN),
                highValue.reduceLanes(VectorOperators.MAX));
        ScalarBackupKernels.measureEach(before, after, whole, to, change);
    }
}
