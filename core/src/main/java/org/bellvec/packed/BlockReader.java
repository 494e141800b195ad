package org.bellvec.packed;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.bellvec.simd.Block.SLICE;

import org.bellvec.simd.Block;
import org.bellvec.simd.BlockSuccessors;
import org.bellvec.simd.RowLayout;
import org.bellvec.simd.SliceLayout;

/** Reads single rows out of a block, skipping the padding. */
final class BlockReader {
    private BlockReader() {}

    static double reward(Block block, int state, int slot) {
        return data(block, rewardAt(block, state, slot));
    }

    static int rewardAt(Block block, int state, int slot) {
        int entry = entry(block, state);
        return block.sliced()
                ? code(block, entry + SliceLayout.ENTRY_REWARDS) + slot * SLICE + state % SLICE
                : code(block, RowLayout.headerAt(code(block, entry), slot) + RowLayout.REWARD_AT);
    }

    static void visit(Block block, int state, int slot, OutcomeSink sink) {
        if (block.sliced()) {
            visitLane(block, state, slot, sink);
        } else {
            visitRow(block, state, slot, sink);
        }
    }

    private static void visitLane(Block block, int state, int slot, OutcomeSink sink) {
        double reward = reward(block, state, slot);
        int lane = state % SLICE;
        int entry = entry(block, state);
        int record = code(block, entry + SliceLayout.ENTRY_RECORD);
        int header = SliceLayout.headerAt(record, slot);
        int cells = code(block, entry + SliceLayout.ENTRY_CELLS);
        int lastCell = cells + code(block, header + SliceLayout.CELLS_TO);
        for (int cell = cells + code(block, header + SliceLayout.CELLS_FROM) + lane; cell < lastCell; cell += SLICE) {
            emitCell(block, cell, reward, sink);
        }
        int at = record + code(block, header + SliceLayout.ADJACENT_FROM);
        for (int end = record + code(block, header + SliceLayout.COMMON_FROM); at < end; at += 2) {
            emit(state + code(block, at + 1), data(block, code(block, at) + lane), reward, sink);
        }
        for (int end = record + code(block, header + SliceLayout.COMMON_TO); at < end; at += 2) {
            emit(code(block, at + 1), data(block, code(block, at) + lane), reward, sink);
        }
    }

    private static void visitRow(Block block, int state, int slot, OutcomeSink sink) {
        double reward = reward(block, state, slot);
        int header = RowLayout.headerAt(code(block, entry(block, state)), slot);
        int at = code(block, header + RowLayout.ENTRIES_AT);
        boolean dense = code(block, header + RowLayout.IS_DENSE) == 1;
        int length = code(block, header + RowLayout.LENGTH);
        for (int i = 0; i < length; i++) {
            if (dense) {
                emit(i, data(block, at + i), reward, sink);
            } else {
                emitCell(block, at + i, reward, sink);
            }
        }
    }

    private static void emitCell(Block block, int cell, double reward, OutcomeSink sink) {
        int next = BlockSuccessors.at(block, cell);
        emit(next, block.probabilities().getAtIndex(JAVA_DOUBLE, cell), reward, sink);
    }

    private static void emit(int next, double probability, double reward, OutcomeSink sink) {
        if (probability > 0) {
            sink.accept(next, probability, reward, false);
        }
    }

    private static int entry(Block block, int state) {
        int offset = state - block.firstState();
        return block.tableAt() + (block.sliced() ? offset / SLICE * SliceLayout.ENTRY_INTS : offset);
    }

    static int code(Block block, int at) {
        return block.code().getAtIndex(JAVA_INT, at);
    }

    static double data(Block block, int at) {
        return block.data().getAtIndex(JAVA_DOUBLE, at);
    }
}
