package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static org.bellvec.simd.Block.SLICE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Chosen rows of a block's states in plain arrays, each with a reward for each of the {@link BatchKernels}' problems. One thread's. */
public final class RowBatch {
    /** Room for the kernels to unpack four vectors. */
    final double[] ranges = new double[4 * SLICE];

    int firstState;
    int states;
    int rows;
    int[] firstRow = {0};
    int[] firstCell = {0};
    double[] rewards = {};
    int[] successors = {};
    double[] weights = {};

    private int[] slots = {};
    private int[] code = {};
    private int table;

    /** Empties it for a block. Until its rows are listed, the scratch serves nothing else. */
    public void open(Block block, Scratch scratch) {
        code = scratch.load(block);
        table = block.tableAt();
        firstState = block.firstState();
        states = 0;
        rows = 0;
        if (firstRow.length <= block.states()) {
            firstRow = new int[block.states() + 1];
        }
    }

    /** As the block has it, for the state that is being listed. */
    public double reward(Block block, int slot) {
        return block.sliced()
                ? real(block.data(), code[entry(block) + SliceLayout.ENTRY_REWARDS] + slot * SLICE + states % SLICE)
                : RowLayout.reward(block, code, RowLayout.headerAt(code[entry(block)], slot));
    }

    /** Adds a row of the state that is being listed. Its transitions can be left out while all values are 0. */
    public void add(Block block, int slot, double[] laneRewards, boolean withTransitions) {
        if (rows == slots.length) {
            slots = Arrays.copyOf(slots, Math.max(block.states(), rows + rows / 2));
            firstCell = Arrays.copyOf(firstCell, slots.length + 1);
            rewards = Arrays.copyOf(rewards, slots.length * SLICE);
        }
        for (int lane = 0; lane < SLICE; lane++) {
            rewards[rows * SLICE + lane] = laneRewards[lane];
        }
        firstCell[rows + 1] = !withTransitions ? cells() : block.sliced() ? addLane(block, slot) : addRow(block, slot);
        slots[rows++] = slot;
    }

    public void endState() {
        firstRow[++states] = rows;
    }

    public int slot(int row) {
        return row < 0 ? Block.NO_SLOT : slots[row];
    }

    public long bytes() {
        return 12L * successors.length + 72L * slots.length;
    }

    private int addLane(Block block, int slot) {
        int lane = states % SLICE;
        int entry = entry(block);
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        int header = SliceLayout.headerAt(record, slot);
        int from = code[header + SliceLayout.CELLS_FROM];
        int gathered = (code[header + SliceLayout.CELLS_TO] - from) / SLICE;
        int first = record + code[header + SliceLayout.ADJACENT_FROM];
        int common = record + code[header + SliceLayout.COMMON_FROM];
        int end = record + code[header + SliceLayout.COMMON_TO];
        reserve(gathered + (end - first) / 2);
        int cell = addCells(block, code[entry + SliceLayout.ENTRY_CELLS] + from + lane, gathered, SLICE);
        for (int at = first; at != end; at += 2) {
            successors[cell] = code[at + 1] + (at < common ? firstState + states : 0);
            weights[cell++] = real(block.data(), code[at] + lane);
        }
        return cell;
    }

    private int addRow(Block block, int slot) {
        int header = RowLayout.headerAt(code[entry(block)], slot);
        int at = code[header + RowLayout.ENTRIES_AT];
        int length = code[header + RowLayout.LENGTH];
        reserve(length);
        if (code[header + RowLayout.IS_DENSE] == 0) {
            return addCells(block, at, length, 1);
        }
        for (int next = 0; next < length; next++) {
            successors[cells() + next] = next;
            weights[cells() + next] = real(block.data(), at + next);
        }
        return cells() + length;
    }

    private int addCells(Block block, int from, int count, int stride) {
        BlockSuccessors.copy(block, from, stride, count, successors, cells());
        MemorySegment probabilities = block.probabilities();
        int end = cells() + count;
        for (int cell = cells(), at = from; cell != end; cell++, at += stride) {

            weights[cell] = real(probabilities, at);
        }
        return end;
    }

    private int cells() {
        return firstCell[rows];
    }

    private void reserve(int more) {
        if (successors.length < cells() + more) {
            successors = Arrays.copyOf(successors, Math.max(SLICE * slots.length, (cells() + more) / 2 * 3 + 2));
            weights = Arrays.copyOf(weights, successors.length);
        }
    }

    private int entry(Block block) {
        return table + (block.sliced() ? states / SLICE * SliceLayout.ENTRY_INTS : states);
    }

    private static double real(MemorySegment doubles, int at) {
        return doubles.get(JAVA_DOUBLE_UNALIGNED, 8L * at);
    }
}
