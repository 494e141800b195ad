package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static org.bellvec.simd.Block.SLICE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The backup in plain Java: each lane's arithmetic, in the same order as {@link VectorBackupKernels}. */
final class ScalarBackupKernels extends BackupKernels {
    private static final ScalarSlices SLICES = new ScalarSlices();

    @Override
    void backUpSlices(Block block, Sweep sweep, Scratch scratch) {
        SLICES.backUp(block, sweep, scratch);
    }

    @Override
    void sumDenseRows(MemorySegment data, int[] code, int[] headers, double[] values, double[] sums) {
        for (int header : headers) {
            long row = 8L * code[header + RowLayout.ENTRIES_AT];
            int length = code[header + RowLayout.LENGTH];
            // Four partial sums at a time stay in registers and hide the latency of each.
            for (int lane = 0; lane != SLICE; lane += 4) {
                double sum0 = 0;
                double sum1 = 0;
                double sum2 = 0;
                double sum3 = 0;
                for (int i = lane; i < length; i += SLICE) {
                    sum0 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, row + 8L * i), values[i], sum0);
                    sum1 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, row + 8L * i + 8), values[i + 1], sum1);
                    sum2 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, row + 8L * i + 16), values[i + 2], sum2);
                    sum3 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, row + 8L * i + 24), values[i + 3], sum3);
                }
                int at = sumsAt(header) + lane;
                sums[at] = sum0;
                sums[at + 1] = sum1;
                sums[at + 2] = sum2;
                sums[at + 3] = sum3;
            }
        }
    }

    @Override
    void sumCells(Block block, int at, int length, double[] values, double[] sums, int sumsAt, int[] relay) {
        sumEachCell(block, at, length, values, sums, sumsAt);
    }

    static void sumEachCell(Block block, int at, int length, double[] values, double[] sums, int sumsAt) {
        Arrays.fill(sums, sumsAt, sumsAt + SLICE, 0);
        for (int i = 0; i < length; i++) {
            sums[sumsAt + i % SLICE] = addCell(block, at + i, values, sums[sumsAt + i % SLICE]);
        }
    }

    @Override
    public void measure(double[] before, double[] after, int from, int to, Change change) {
        measureEach(before, after, from, to, change);
    }

    static void measureEach(double[] before, double[] after, int from, int to, Change change) {
        double lowDelta = Double.POSITIVE_INFINITY;
        double highDelta = Double.NEGATIVE_INFINITY;
        double lowValue = Double.POSITIVE_INFINITY;
        double highValue = Double.NEGATIVE_INFINITY;
        for (int i = from; i < to; i++) {
            double value = after[i];
            double delta = value - before[i];
            lowDelta = delta < lowDelta ? delta : lowDelta;
            highDelta = delta > highDelta ? delta : highDelta;
            lowValue = value < lowValue ? value : lowValue;
            highValue = value > highValue ? value : highValue;
        }
        change.include(lowDelta, highDelta, lowValue, highValue);
    }
}
