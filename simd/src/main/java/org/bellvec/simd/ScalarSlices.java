package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static org.bellvec.simd.BackupKernels.addCell;
import static org.bellvec.simd.Block.SLICE;

import java.lang.foreign.MemorySegment;

/** Sums a group in plain Java, four lanes at a time so that each column is decoded twice and not eight times. */
final class ScalarSlices extends GroupwiseSlices {
    @Override
    void sumGroup(Block block, int[] code, int entry, int header, int first, double[] values, double[] sums) {
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        int cells = code[entry + SliceLayout.ENTRY_CELLS];
        int from = cells + code[header + SliceLayout.CELLS_FROM];
        int to = cells + code[header + SliceLayout.CELLS_TO];
        for (int lane = 0; lane != SLICE; lane += 4) {
            if (from < to) {
                sumCells(block, from + lane, to + lane, values, sums, lane);
            }
            sumPattern(block.data(), code, record, header, first + lane, values, sums, from < to);
        }
    }

    /** A method of its own, so that it is compiled when it is hot and not as a rare branch of the other. */
    static void sumCells(Block block, int from, int to, double[] values, double[] sums, int lane) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        for (int cell = from; cell != to; cell += SLICE) {
            sum0 = addCell(block, cell, values, sum0);
            sum1 = addCell(block, cell + 1, values, sum1);
            sum2 = addCell(block, cell + 2, values, sum2);
            sum3 = addCell(block, cell + 3, values, sum3);
        }
        sums[lane] = sum0;
        sums[lane + 1] = sum1;
        sums[lane + 2] = sum2;
        sums[lane + 3] = sum3;
    }

    private static void sumPattern(
            MemorySegment data,
            int[] code,
            int record,
            int header,
            int state,
            double[] values,
            double[] sums,
            boolean add) {
        int lane = state % SLICE;
        double sum0 = add ? sums[lane] : 0;
        double sum1 = add ? sums[lane + 1] : 0;
        double sum2 = add ? sums[lane + 2] : 0;
        double sum3 = add ? sums[lane + 3] : 0;
        int common = record + code[header + SliceLayout.COMMON_FROM];
        int end = record + code[header + SliceLayout.COMMON_TO];
        for (int at = record + code[header + SliceLayout.ADJACENT_FROM]; at != end; at += 2) {
            int stride = at < common ? 1 : 0;
            int next = code[at + 1] + stride * state;
            long p = 8L * (code[at] + lane);
            sum0 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, p), values[next], sum0);
            sum1 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, p + 8), values[next + stride], sum1);
            sum2 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, p + 16), values[next + 2 * stride], sum2);
            sum3 = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, p + 24), values[next + 3 * stride], sum3);
        }
        sums[lane] = sum0;
        sums[lane + 1] = sum1;
        sums[lane + 2] = sum2;
        sums[lane + 3] = sum3;
    }
}
