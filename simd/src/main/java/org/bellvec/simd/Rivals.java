package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.SliceLayout.ENTRY_INTS;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Turns a block's backup under its leading actions into the optimal one, reading only the rows that the {@link Margins} cannot
 * rule out. It marks them all before it reads any, so that no branch waits for memory. One thread's.
 */
final class Rivals {
    /** In place of a lead that nothing can challenge. */
    private static final double SAFE = Double.POSITIVE_INFINITY;

    /** By offset in the block: the best value so far. */
    double[] lead = {};
    /** By offset: a bound on the other actions that have been read or ruled out. */
    double[] second = {};

    private boolean[] sliceInDoubt = {};

    void challenge(BackupKernels kernels, Block block, Sweep sweep, Margins margins, Scratch scratch) {
        if (!findDoubts(block, sweep, margins)) {
            return;
        }
        int[] code = scratch.load(block);
        margins.countRivals(
                block.sliced()
                        ? challengeLanes(kernels, block, code, sweep, margins.ceiling(), scratch.gather)
                        : challengeRows(kernels, block, code, sweep, margins.ceiling(), scratch));
        for (int offset = 0; offset < block.states(); offset++) {
            int state = block.firstState() + offset;
            if (lead[offset] != SAFE) {
                boolean acts = sweep.slots()[state] != Block.NO_SLOT;
                sweep.out()[state] = acts ? lead[offset] : 0;
                margins.set(state, sweep.slots()[state], acts ? lead[offset] - second[offset] : SAFE);
            }
        }
    }

    private boolean findDoubts(Block block, Sweep sweep, Margins margins) {
        if (lead.length < block.states()) {
            lead = new double[block.states()];
            second = new double[block.states()];
            sliceInDoubt = new boolean[block.states() / SLICE];
        }
        Arrays.fill(lead, SAFE);
        Arrays.fill(second, Double.NEGATIVE_INFINITY);
        Arrays.fill(sliceInDoubt, false);
        boolean any = false;
        for (int offset = 0; offset < block.states(); offset++) {
            int state = block.firstState() + offset;
            int leader = sweep.slots()[state];
            if (!margins.holds(state, leader)) {
                lead[offset] = leader == Block.NO_SLOT ? Double.NEGATIVE_INFINITY : sweep.out()[state];
                sliceInDoubt[offset / SLICE] = true;
                any = true;
            }
        }
        return any;
    }

    private int challengeLanes(
            BackupKernels kernels, Block block, int[] code, Sweep sweep, double ceiling, Gather gather) {
        gather.start(block, code, true);
        int slices = block.states() / SLICE;
        int table = block.tableAt();
        for (int slice = 0; slice < slices; slice++) {
            if (sliceInDoubt[slice]) {
                int rewards = code[table + slice * ENTRY_INTS + SliceLayout.ENTRY_REWARDS];
                int first = gather.firstGroup[slice];
                for (int group = first; group != gather.firstGroup[slice + 1]; group++, rewards += SLICE) {
                    gather.wanted[group] = kernels.rivalLanes(
                            block.data(), rewards, sweep.rewardScale(), ceiling, this, slice * SLICE);
                }
                for (int lane = 0; lane < SLICE; lane++) {
                    int leader = sweep.slots()[block.firstState() + slice * SLICE + lane];
                    if (leader != Block.NO_SLOT) {
                        gather.wanted[first + leader] &= ~(1 << lane);
                    }
                }
            }
        }
        gather.sumWanted(kernels, block, 0, gather.firstGroup[slices], sweep);
        int count = 0;
        for (int slice = 0; slice < slices; slice++) {
            count +=
                    sliceInDoubt[slice] ? offerLanes(block, code, table + slice * ENTRY_INTS, slice, sweep, gather) : 0;
        }
        return count;
    }

    private int offerLanes(Block block, int[] code, int entry, int slice, Sweep sweep, Gather gather) {
        MemorySegment data = block.data();
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        int count = 0;
        for (int slot = 0; slot != code[record + SliceLayout.GROUPS]; slot++) {
            int group = gather.firstGroup[slice] + slot;
            int header = SliceLayout.headerAt(record, slot);
            int common = record + code[header + SliceLayout.COMMON_FROM];
            int end = record + code[header + SliceLayout.COMMON_TO];
            int rewards = code[entry + SliceLayout.ENTRY_REWARDS] + slot * SLICE;
            for (int lanes = gather.wanted[group]; lanes != 0; lanes &= lanes - 1, count++) {
                int lane = Integer.numberOfTrailingZeros(lanes);
                int state = block.firstState() + slice * SLICE + lane;
                double sum = gather.hasCells(group) ? gather.sums[group * SLICE + lane] : 0;
                for (int at = record + code[header + SliceLayout.ADJACENT_FROM]; at != end; at += 2) {
                    double next = sweep.values()[code[at + 1] + (at < common ? state : 0)];
                    sum = Fma.of(data.get(JAVA_DOUBLE_UNALIGNED, 8L * (code[at] + lane)), next, sum);
                }
                double reward = data.get(JAVA_DOUBLE_UNALIGNED, 8L * (rewards + lane)) * sweep.rewardScale();
                offer(slice * SLICE + lane, state, slot, Fma.of(sum, sweep.discount(), reward), sweep.slots());
            }
        }
        return count;
    }

    private int challengeRows(
            BackupKernels kernels, Block block, int[] code, Sweep sweep, double ceiling, Scratch scratch) {
        int table = block.tableAt();
        int[] headers = scratch.headers(table / RowLayout.HEADER_INTS);
        int count = 0;
        for (int offset = 0; offset < block.states(); offset++) {
            int record = code[table + offset];
            for (int slot = 0; lead[offset] != SAFE && slot != code[record]; slot++) {
                int header = RowLayout.headerAt(record, slot);
                double most = RowLayout.reward(block, code, header) * sweep.rewardScale() + ceiling;
                if (isRival(offset, most) && slot != sweep.slots()[block.firstState() + offset]) {
                    headers[count++] = header;
                }
            }
        }
        double[] sums = kernels.sumRows(block, code, headers, count, sweep, scratch);
        for (int i = 0, offset = 0; i < count; i++) {
            while (headers[i] >= RowLayout.headerAt(code[table + offset], code[code[table + offset]])) {
                offset++;
            }
            int slot = (headers[i] - RowLayout.headerAt(code[table + offset], 0)) / RowLayout.HEADER_INTS;
            double q = BackupKernels.q(block, code, headers[i], sweep, sums);
            offer(offset, block.firstState() + offset, slot, q, sweep.slots());
        }
        return count;
    }

    /** Whether an action that is worth at most this much must be read. One that a state lacks is worth NaN. */
    boolean isRival(int offset, double most) {
        if (most < lead[offset] && most > second[offset]) {
            second[offset] = most;
        }
        return most >= lead[offset];
    }

    private void offer(int offset, int state, int slot, double q, int[] leaders) {
        second[offset] = Math.max(second[offset], Math.min(q, lead[offset]));
        if (q > lead[offset] || (q == lead[offset] && slot < leaders[state])) {
            lead[offset] = q;
            leaders[state] = slot;
        }
    }
}
