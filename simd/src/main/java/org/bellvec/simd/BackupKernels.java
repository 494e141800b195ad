package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.RowLayout.HEADER_INTS;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The Bellman backup of a block. Subclasses supply the inner loops. */
public abstract sealed class BackupKernels permits ScalarBackupKernels, VectorBackupKernels {
    private static final int ALL_SLOTS = -2;

    BackupKernels() {}

    /** Backs up every state of the block. Allocates nothing once the scratch has grown. */
    public final void backUp(Block block, Sweep sweep, Scratch scratch) {
        if (block.sliced()) {
            backUpSlices(block, sweep, scratch);
        } else {
            backUpRows(block, sweep, scratch);
        }
    }

    /** Widens {@code change} to cover {@code after} and {@code after − before} on the given states. */
    public abstract void measure(double[] before, double[] after, int from, int to, Change change);

    abstract void backUpSlices(Block block, Sweep sweep, Scratch scratch);

    /** Writes the partial sums of four dense rows, given by their headers, to {@link #sumsAt} of each. */
    abstract void sumDenseRows(MemorySegment data, int[] code, int[] headers, double[] values, double[] sums);

    /** Writes the partial sums of a sparse row's first {@code length} cells, a multiple of eight. */
    abstract void sumCells(Block block, int at, int length, double[] values, double[] sums, int sumsAt, int[] relay);

    /** Where a row's eight partial sums wait. Headers are four ints apart, so these places do not overlap. */
    static int sumsAt(int header) {
        return 2 * header;
    }

    /** Sums all rows before it compares any: reading a vector's lanes right after storing it stalls the processor. */
    private void backUpRows(Block block, Sweep sweep, Scratch scratch) {
        int[] code = scratch.load(block);
        double[] sums = scratch.sums(sumsAt(block.tableAt()));
        if (sweep.fromZero()) {
            Arrays.fill(sums, 0, sumsAt(block.tableAt()), 0);
        } else {
            sumRows(block, code, sweep, sums, scratch);
        }
        int table = block.tableAt();
        for (int i = 0; i < block.states(); i++) {
            choose(block.data(), code, code[table + i], block.firstState() + i, sweep, sums);
        }
        if (sweep.mode().inPlace()) {
            System.arraycopy(sweep.out(), block.firstState(), sweep.values(), block.firstState(), block.states());
        }
    }

    /** Four dense rows share each load of the values and hide each other's latency. */
    private void sumRows(Block block, int[] code, Sweep sweep, double[] sums, Scratch scratch) {
        int[] batch = scratch.batch;
        int table = block.tableAt();
        int waiting = 0;
        for (int i = 0; i < block.states(); i++) {
            int record = code[table + i];
            int chosen = onlySlot(sweep, block.firstState() + i);
            int end = RowLayout.headerAt(record, chosen == ALL_SLOTS ? code[record] : chosen + 1);
            for (int header = RowLayout.headerAt(record, Math.max(chosen, 0)); header != end; header += HEADER_INTS) {
                if (code[header + RowLayout.IS_DENSE] == 0) {
                    sumSparseRow(block, code, header, sweep.values(), sums, scratch.relay);
                    continue;
                }
                batch[waiting++] = header;
                if (waiting == batch.length) {
                    sumDenseRows(block.data(), code, batch, sweep.values(), sums);
                    waiting = 0;
                }
            }
        }
        if (waiting > 0) {
            Arrays.fill(batch, waiting, batch.length, batch[0]);
            sumDenseRows(block.data(), code, batch, sweep.values(), sums);
        }
    }

    private void sumSparseRow(Block block, int[] code, int header, double[] values, double[] sums, int[] relay) {
        int at = code[header + RowLayout.ENTRIES_AT];
        int length = code[header + RowLayout.LENGTH];
        int whole = length & -SLICE;
        if (whole > 0) {
            sumCells(block, at, whole, values, sums, sumsAt(header), relay);
        } else {
            Arrays.fill(sums, sumsAt(header), sumsAt(header) + SLICE, 0);
        }
        for (int i = whole; i < length; i++) {
            int sumAt = sumsAt(header) + i - whole;
            sums[sumAt] = addCell(block, at + i, values, sums[sumAt]);
        }
    }

    /** The one slot that a state needs, which may be {@link Block#NO_SLOT}; or {@link #ALL_SLOTS}. */
    private static int onlySlot(Sweep sweep, int state) {
        if (sweep.mode() == Sweep.Mode.FIXED) {
            return sweep.slots()[state];
        }
        Margins margins = sweep.margins();
        return margins != null && margins.holds(state) ? margins.leader(state) : ALL_SLOTS;
    }

    private static void choose(MemorySegment data, int[] code, int record, int state, Sweep sweep, double[] sums) {
        int chosen = onlySlot(sweep, state);
        int end = chosen == ALL_SLOTS ? code[record] : chosen + 1;
        double best = Double.NEGATIVE_INFINITY;
        double second = Double.NEGATIVE_INFINITY;
        int bestSlot = Block.NO_SLOT;
        for (int slot = Math.max(chosen, 0); slot != end; slot++) {
            int header = RowLayout.headerAt(record, slot);
            double reward = data.get(JAVA_DOUBLE_UNALIGNED, 8L * code[header + RowLayout.REWARD_AT]);
            double q = Fma.of(addTree(sums, sumsAt(header)), sweep.discount(), reward * sweep.rewardScale());
            if (bestSlot == Block.NO_SLOT || q > best) {
                second = best;
                best = q;
                bestSlot = slot;
            } else if (q > second) {
                second = q;
            }
        }
        sweep.out()[state] = bestSlot == Block.NO_SLOT ? 0 : best;
        sweep.slots()[state] = bestSlot;
        Margins margins = sweep.margins();
        if (margins != null && chosen == ALL_SLOTS) {
            margins.set(state, bestSlot, best - second);
        }
    }

    static double addCell(Block block, int cell, double[] values, double sum) {
        double next = values[block.successors().get(JAVA_INT_UNALIGNED, 4L * cell)];
        return Fma.of(block.probabilities().get(JAVA_DOUBLE_UNALIGNED, 8L * cell), next, sum);
    }

    /** In place of reduceLanes, whose order of addition changes once C2 compiles it. */
    static double addTree(double[] sums, int at) {
        return ((sums[at] + sums[at + 1]) + (sums[at + 2] + sums[at + 3]))
                + ((sums[at + 4] + sums[at + 5]) + (sums[at + 6] + sums[at + 7]));
    }
}
