package org.bellvec.packed;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.bellvec.simd.Block.SLICE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.simd.Block;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes of rows that the blocks cannot give back: rows with an ending, or with rewards that differ by outcome.
 * Planning never reads them.
 *
 * <p>A slice's table holds the first row of each state, the first outcome of each row, and then the outcomes. An ending
 * is stored as the complement of its successor.
 */
final class OutcomeTables {
    private static final int OUTCOME_BYTES = 20;

    private final int slices;
    private @Nullable MemorySegment @Nullable [] tables;

    OutcomeTables(int states) {
        slices = Block.padded(states) / SLICE;
    }

    /** Visits the row's outcomes if they are kept here, and tells whether they are. */
    boolean visit(int state, int slot, OutcomeSink sink) {
        MemorySegment table = tables == null ? null : tables[state / SLICE];
        if (table == null) {
            return false;
        }
        long row = (long) table.getAtIndex(JAVA_INT, state % SLICE) + slot;
        int from = table.getAtIndex(JAVA_INT, SLICE + 1 + row);
        int to = table.getAtIndex(JAVA_INT, SLICE + 2 + row);
        long outcomesAt = outcomesAt(table.getAtIndex(JAVA_INT, SLICE));
        for (int i = from; i < to; i++) {
            long at = outcomesAt + (long) i * OUTCOME_BYTES;
            int next = table.get(JAVA_INT, at);
            sink.accept(
                    next < 0 ? ~next : next,
                    table.get(JAVA_DOUBLE_UNALIGNED, at + 4),
                    table.get(JAVA_DOUBLE_UNALIGNED, at + 12),
                    next < 0);
        }
        return from < to;
    }

    private static long outcomesAt(int rows) {
        return (SLICE + 2L + rows) * Integer.BYTES;
    }

    /** Collects the outcomes of one slice at a time. */
    final class Writer {
        private int size;
        private int[] rowOf = {};
        private int[] nexts = {};
        private double[] probabilities = {};
        private double[] rewards = {};

        void add(int row, int next, double probability, double reward, boolean done) {
            if (size == nexts.length) {
                int capacity = Memory.grownCapacity("The transitions of eight states", size + 1L, 24);
                rowOf = Arrays.copyOf(rowOf, capacity);
                nexts = Arrays.copyOf(nexts, capacity);
                probabilities = Arrays.copyOf(probabilities, capacity);
                rewards = Arrays.copyOf(rewards, capacity);
            }
            rowOf[size] = row;
            nexts[size] = done ? ~next : next;
            probabilities[size] = probability;
            rewards[size++] = reward;
        }

        void endSlice(SliceRows rows, NativeMemory memory) {
            if (size == 0) {
                return;
            }
            MemorySegment table = memory.allocate(outcomesAt(rows.rows) + (long) size * OUTCOME_BYTES);
            MemorySegment.copy(rows.firstRow, 0, table, JAVA_INT, 0, SLICE + 1);
            int outcome = 0;
            for (int row = 0; row <= rows.rows; row++) {
                table.setAtIndex(JAVA_INT, SLICE + 1L + row, outcome);
                for (; outcome < size && rowOf[outcome] == row; outcome++) {
                    long at = outcomesAt(rows.rows) + (long) outcome * OUTCOME_BYTES;
                    table.set(JAVA_INT, at, nexts[outcome]);
                    table.set(JAVA_DOUBLE_UNALIGNED, at + 4, probabilities[outcome]);
                    table.set(JAVA_DOUBLE_UNALIGNED, at + 12, rewards[outcome]);
                }
            }
            if (tables == null) {
                tables = new MemorySegment[slices];
            }
            tables[rows.firstState / SLICE] = table;
            size = 0;
        }
    }
}
