package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Sums short rows of the {@link RowLayout} in order, for one thread. It fetches many values at a time, as {@link Gather}
 * does. A row is then summed in steps of four cells, with 0 past its end, so that few branches depend on its length.
 */
final class ShortRows {
    private static final int STEP = 4;

    /** From index 4 − n on, it keeps n cells. */
    private static final double[] KEEP = {1, 1, 1, 1, 0, 0, 0, 0};

    private int[] successors = {};
    private double[] probabilities = {};
    private double[] fetched = {};

    /** Writes each row's sum to {@link BackupKernels#sumsAt} of its header. */
    void sum(Block block, int[] code, int[] headers, int count, double[] values, double[] sums) {
        for (int first = 0, end = 0; first < count; first = end) {
            int cells = 0;
            while (end < count && cells < Gather.CELLS_AT_ONCE) {
                // Rows that follow each other are copied together.
                int start = code[headers[end] + RowLayout.ENTRIES_AT];
                int length = 0;
                do {
                    length += code[headers[end++] + RowLayout.LENGTH];
                } while (end < count
                        && cells + length < Gather.CELLS_AT_ONCE
                        && code[headers[end] + RowLayout.ENTRIES_AT] == start + length);
                copy(block, start, length, cells);
                cells += length;
            }
            Gather.fetch(successors, cells, values, fetched);
            Arrays.fill(fetched, cells, cells + STEP, 0);
            multiply(code, headers, first, end, sums);
        }
    }

    private void copy(Block block, int from, int length, int at) {
        if (successors.length < at + length + STEP) {
            successors = Arrays.copyOf(successors, 2 * (at + length + STEP));
            probabilities = Arrays.copyOf(probabilities, successors.length);
            fetched = new double[successors.length];
        }
        BlockSuccessors.copy(block, from, 1, length, successors, at);
        MemorySegment.copy(block.probabilities(), JAVA_DOUBLE_UNALIGNED, 8L * from, probabilities, at, length);
    }

    private void multiply(int[] code, int[] headers, int from, int to, double[] sums) {
        double[] weights = probabilities;
        double[] next = fetched;
        for (int i = from, cell = 0; i < to; i++) {
            int end = cell + code[headers[i] + RowLayout.LENGTH];
            double sum = 0;
            do {
                int keep = Math.max(0, STEP - (end - cell));
                sum = Fma.of(weights[cell] * KEEP[keep], next[cell], sum);
                sum = Fma.of(weights[cell + 1] * KEEP[keep + 1], next[cell + 1], sum);
                sum = Fma.of(weights[cell + 2] * KEEP[keep + 2], next[cell + 2], sum);
                sum = Fma.of(weights[cell + 3] * KEEP[keep + 3], next[cell + 3], sum);
                cell += STEP;
            } while (cell < end);
            cell = end;
            sums[BackupKernels.sumsAt(headers[i])] = sum;
        }
    }
}
