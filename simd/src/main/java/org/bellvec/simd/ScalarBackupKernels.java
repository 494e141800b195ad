package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static org.bellvec.simd.Block.SLICE;

import java.lang.foreign.MemorySegment;

/** The backup in plain Java: each lane's arithmetic, in the same order as {@link VectorBackupKernels}. */
final class ScalarBackupKernels extends BackupKernels {
    private static final ScalarSlices SLICES = new ScalarSlices();

    @Override
    void backUpSlices(Block block, Sweep sweep, Scratch scratch) {
        SLICES.backUp(this, block, sweep, scratch);
    }

    @Override
    void sumDenseRows(MemorySegment data, int[] code, int[] headers, double[] values, double[] sums) {
        for (int header : headers) {
            long row = 8L * code[header + RowLayout.ENTRIES_AT];
            sumInEights(data, row, 0, code[header + RowLayout.LENGTH], values, sums, sumsAt(header));
        }
    }

    @Override
    void sumColumns(
            MemorySegment probabilities, int base, int from, int to, double[] fetched, double[] sums, int sumsAt) {
        sumInEights(probabilities, 8L * base, from, to, fetched, sums, sumsAt);
    }

    private static void sumInEights(
            MemorySegment data, long row, int from, int to, double[] values, double[] sums, int sumsAt) {
        // Four partial sums at a time stay in registers and hide the latency of each.
        for (int lane = 0; lane != SLICE; lane += 4) {
            double sum0 = 0;
            double sum1 = 0;
            double sum2 = 0;
            double sum3 = 0;
            for (int i = from + lane; i < to; i += SLICE) {
                sum0 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, row + 8L * i), values[i], sum0);
                sum1 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, row + 8L * i + 8), values[i + 1], sum1);
                sum2 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, row + 8L * i + 16), values[i + 2], sum2);
                sum3 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, row + 8L * i + 24), values[i + 3], sum3);
            }
            sums[sumsAt + lane] = sum0;
            sums[sumsAt + lane + 1] = sum1;
            sums[sumsAt + lane + 2] = sum2;
            sums[sumsAt + lane + 3] = sum3;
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

    @Override
    boolean gathers(Block block) {
        return false;
    }

    @Override
    public RoughBackup newRoughBackup() {
        return new RoughBackup();
    }
}
