package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.RowLayout.HEADER_INTS;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The Bellman backup of a block. Subclasses supply the inner loops. */
public abstract sealed class BackupKernels permits ScalarBackupKernels, VectorBackupKernels {

    BackupKernels() {}

    /** Backs up every state of the block. Allocates nothing once the scratch has grown. */
    public final void backUp(Block block, Sweep sweep, Scratch scratch) {
        Margins margins = sweep.margins();
        if (margins != null) {
            scratch.rivals.challenge(this, block, sweep, margins, scratch);
        } else if (block.sliced()) {
            backUpSlices(block, sweep, scratch);
        } else {
            backUpRows(block, sweep, scratch);
        }
    }

    /** Widens {@code change} to cover {@code after} and {@code after − before} on the given states. */
    public abstract void measure(double[] before, double[] after, int from, int to, Change change);

    public abstract RoughBackup newRoughBackup();

    abstract void backUpSlices(Block block, Sweep sweep, Scratch scratch);

    /** Whether {@link VectorGather} can take the block, and is faster than plain loads. Both give the same bits. */
    abstract boolean gathers(Block block);

    /** Writes the partial sums of four dense rows, given by their headers, to {@link #sumsAt} of each. */
    abstract void sumDenseRows(MemorySegment data, int[] code, int[] headers, double[] values, double[] sums);

    /** Writes eight sums: of every eighth {@code fetched[i]} in a range, times the probability at {@code base + i}. */
    abstract void sumColumns(
            MemorySegment probabilities, int base, int from, int to, double[] fetched, double[] sums, int sumsAt);

    /** A bit for each lane of a group, given by its rewards, that {@link Rivals#isRival}. */
    int rivalLanes(MemorySegment data, int rewards, double scale, double ceiling, Rivals rivals, int offset) {
        int lanes = 0;
        for (int lane = 0; lane < SLICE; lane++) {
            double most = data.get(JAVA_DOUBLE_UNALIGNED, 8L * (rewards + lane)) * scale + ceiling;
            lanes |= rivals.isRival(offset + lane, most) ? 1 << lane : 0;
        }
        return lanes;
    }

    /** Where a row's eight partial sums wait. Headers are four ints apart, so these places do not overlap. */
    static int sumsAt(int header) {
        return 2 * header;
    }

    /** Sums all rows before it compares any: reading a vector's lanes right after storing it stalls the processor. */
    private void backUpRows(Block block, Sweep sweep, Scratch scratch) {
        int[] code = scratch.load(block);
        int table = block.tableAt();
        int[] headers = scratch.headers(table / HEADER_INTS);
        int count = 0;
        for (int i = 0; i < block.states(); i++) {
            int record = code[table + i];
            int state = block.firstState() + i;
            for (int slot = firstSlot(sweep, state); slot != endSlot(sweep, state, code[record]); slot++) {
                headers[count++] = RowLayout.headerAt(record, slot);
            }
        }
        double[] sums = sumRows(block, code, headers, count, sweep, scratch);
        for (int i = 0; i < block.states(); i++) {
            choose(block, code, code[table + i], block.firstState() + i, sweep, sums);
        }
        if (sweep.mode().inPlace()) {
            System.arraycopy(sweep.out(), block.firstState(), sweep.values(), block.firstState(), block.states());
        }
    }

    /** Returns the sums of these rows, each at {@link #sumsAt} of its header. Four dense rows share each load of the values and hide each other's latency. */
    final double[] sumRows(Block block, int[] code, int[] headers, int count, Sweep sweep, Scratch scratch) {
        double[] sums = scratch.sums(sumsAt(block.tableAt()));
        if (sweep.fromZero()) {
            Arrays.fill(sums, 0, sumsAt(block.tableAt()), 0);
            return sums;
        }
        if (RowLayout.hasShortRows(block, sweep.values().length)) {
            scratch.shortRows.sum(block, code, headers, count, sweep.values(), sums);
            return sums;
        }
        int[] batch = scratch.batch;
        int waiting = 0;
        for (int i = 0; i < count; i++) {
            if (code[headers[i] + RowLayout.IS_DENSE] == 0) {
                sumSparseRow(block, code, headers[i], sweep.values(), sums, scratch.gather);
                continue;
            }
            batch[waiting++] = headers[i];
            if (waiting == batch.length) {
                sumDenseRows(block.data(), code, batch, sweep.values(), sums);
                waiting = 0;
            }
        }
        if (waiting > 0) {
            Arrays.fill(batch, waiting, batch.length, batch[0]);
            sumDenseRows(block.data(), code, batch, sweep.values(), sums);
        }
        for (int i = 0; i < count; i++) {
            sums[sumsAt(headers[i])] = addTree(sums, sumsAt(headers[i]));
        }
        return sums;
    }

    private void sumSparseRow(Block block, int[] code, int header, double[] values, double[] sums, Gather gather) {
        int at = code[header + RowLayout.ENTRIES_AT];
        int length = code[header + RowLayout.LENGTH];
        int whole = length & -SLICE;
        gather.sumRow(this, block, at, whole, values, sums, sumsAt(header));
        for (int i = whole; i < length; i++) {
            int sumAt = sumsAt(header) + i - whole;
            sums[sumAt] = addCell(block, at + i, values, sums[sumAt]);
        }
    }

    private static int firstSlot(Sweep sweep, int state) {
        return sweep.mode() == Sweep.Mode.FIXED ? Math.max(sweep.slots()[state], 0) : 0;
    }

    private static int endSlot(Sweep sweep, int state, int rows) {
        return sweep.mode() == Sweep.Mode.FIXED ? sweep.slots()[state] + 1 : rows;
    }

    private static void choose(Block block, int[] code, int record, int state, Sweep sweep, double[] sums) {
        double best = Double.NEGATIVE_INFINITY;
        int bestSlot = firstSlot(sweep, state) == endSlot(sweep, state, code[record])
                ? Block.NO_SLOT
                : firstSlot(sweep, state);
        for (int slot = firstSlot(sweep, state); slot != endSlot(sweep, state, code[record]); slot++) {
            double q = q(block, code, RowLayout.headerAt(record, slot), sweep, sums);
            // A sign bit in place of a branch that cannot be predicted.
            bestSlot += (slot - bestSlot) & (int) (Double.doubleToRawLongBits(best - q + 0.0) >> 63);
            best = Math.max(best, q);
        }
        sweep.out()[state] = bestSlot == Block.NO_SLOT ? 0 : best;
        sweep.slots()[state] = bestSlot;
    }

    /** The value of a row whose sum is ready. */
    static double q(Block block, int[] code, int header, Sweep sweep, double[] sums) {
        double reward = RowLayout.reward(block, code, header) * sweep.rewardScale();
        return Fma.of(sums[sumsAt(header)], sweep.discount(), reward);
    }

    private static double addCell(Block block, int cell, double[] values, double sum) {
        double next = values[BlockSuccessors.at(block, cell)];
        return Fma.of(block.probabilities().get(JAVA_DOUBLE_UNALIGNED, 8L * cell), next, sum);
    }

    /** In place of reduceLanes, whose order of addition changes once C2 compiles it. */
    static double addTree(double[] sums, int at) {
        return ((sums[at] + sums[at + 1]) + (sums[at + 2] + sums[at + 3]))
                + ((sums[at + 4] + sums[at + 5]) + (sums[at + 6] + sums[at + 7]));
    }
}
