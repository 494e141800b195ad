package org.bellvec.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static org.bellvec.simd.Block.SLICE;

import java.lang.foreign.MemorySegment;

/** The backup of a sliced block without masks: it sums a group's eight rows, then compares them one by one. */
abstract sealed class GroupwiseSlices permits ScalarSlices, PairSlices {
    /** Writes the expectations of a group's eight rows to {@code sums}. */
    abstract void sumGroup(Block block, int[] code, int entry, int header, int first, double[] values, double[] sums);

    final void backUp(Block block, Sweep sweep, Scratch scratch) {
        int[] code = scratch.load(block);
        int slices = block.states() / SLICE;
        int table = block.tableAt();
        boolean descending = sweep.mode() == Sweep.Mode.IN_PLACE_DESCENDING;
        int done = 0;
        while (done < slices) {
            int count = SliceLayout.nextSlices(code, table, slices, done, descending);
            int from = descending ? slices - done - count : done;
            for (int slice = from; slice < from + count; slice++) {
                backUpSlice(
                        block,
                        code,
                        table + slice * SliceLayout.ENTRY_INTS,
                        block.firstState() + slice * SLICE,
                        sweep,
                        scratch.sums(SLICE));
            }
            if (sweep.mode().inPlace()) {
                int first = block.firstState() + from * SLICE;
                System.arraycopy(sweep.out(), first, sweep.values(), first, count * SLICE);
            }
            done += count;
        }
    }

    private void backUpSlice(Block block, int[] code, int entry, int first, Sweep sweep, double[] sums) {
        MemorySegment data = block.data();
        double[] best = sweep.out();
        int[] slots = sweep.slots();
        boolean fixed = sweep.mode() == Sweep.Mode.FIXED;
        for (int lane = 0; lane < SLICE; lane++) {
            best[first + lane] = Double.NEGATIVE_INFINITY;
            if (!fixed) {
                slots[first + lane] = Block.NO_SLOT;
            }
        }
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        for (int group = 0; group != code[record + SliceLayout.GROUPS]; group++) {
            if (fixed && !isChosen(slots, first, group)) {
                continue;
            }
            sumGroup(block, code, entry, SliceLayout.headerAt(record, group), first, sweep.values(), sums);
            long rewards = 8L * (code[entry + SliceLayout.ENTRY_REWARDS] + group * SLICE);
            for (int lane = 0; lane < SLICE; lane++) {
                double reward = data.get(JAVA_DOUBLE_UNALIGNED, rewards + 8L * lane);
                double q = Fma.of(sums[lane], sweep.discount(), reward * sweep.rewardScale());
                if (fixed ? slots[first + lane] == group : q > best[first + lane]) {
                    best[first + lane] = q;
                    slots[first + lane] = group;
                }
            }
        }
        for (int lane = 0; lane < SLICE; lane++) {
            if (slots[first + lane] == Block.NO_SLOT) {
                best[first + lane] = 0;
            }
        }
    }

    private static boolean isChosen(int[] slots, int first, int group) {
        for (int lane = 0; lane < SLICE; lane++) {
            if (slots[first + lane] == group) {
                return true;
            }
        }
        return false;
    }
}
