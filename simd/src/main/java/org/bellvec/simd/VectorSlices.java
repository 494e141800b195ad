package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.Fma.FUSED;
import static org.bellvec.simd.SliceLayout.ENTRY_INTS;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;
import static org.bellvec.simd.Vectors.ORDER;
import static org.bellvec.simd.Vectors.fma;
import static org.bellvec.simd.Vectors.load;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/**
 * The backup of a sliced block on four or eight lanes. A vector narrower than a slice covers it in several passes.
 *
 * <p>Any kind of column can be rare in a model, so loops over columns call no helper that takes or returns a vector, and
 * the gather has a method of its own: C2 compiles it well only once it has run often.
 */
final class VectorSlices {
    /** Slices that share a record are backed up together, which spreads the cost of reading it. */
    private static final int RUN = 4;

    private VectorSlices() {}

    static void backUp(Block block, Sweep sweep, Scratch scratch) {
        int[] code = scratch.load(block);
        int states = block.states();
        // Slots travel as doubles, so that one mask serves a value and its slot.
        double[] slots = scratch.slots(states);
        Sweep.Mode mode = sweep.mode();
        if (mode == Sweep.Mode.FIXED) {
            widen(sweep.slots(), block.firstState(), slots, states);
        }
        int table = block.tableAt();
        int done = 0;
        while (done < states) {
            int offset = mode == Sweep.Mode.IN_PLACE_DESCENDING ? states - SLICE - done : done;
            int entry = table + offset / SLICE * ENTRY_INTS;
            if (mode == Sweep.Mode.OPTIMAL && offset + RUN * SLICE <= states && startsRun(code, entry)) {
                for (int lane = 0; lane < SLICE; lane += LANES) {
                    backUpRun(block, code, entry, offset + lane, sweep, slots);
                }
                done += RUN * SLICE;
            } else {
                backUpSlice(block, code, entry, offset, sweep, slots, scratch);
                done += SLICE;
            }
        }
        if (mode != Sweep.Mode.FIXED) {
            narrow(slots, sweep.slots(), block.firstState(), states);
        }
    }

    private static boolean startsRun(int[] code, int entry) {
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        // Only neighbours share a record, so the slices in between have it too.
        return code[record + SliceLayout.CELLS] == 0
                && code[entry + (RUN - 1) * ENTRY_INTS + SliceLayout.ENTRY_RECORD] == record;
    }

    private static void backUpSlice(
            Block block, int[] code, int entry, int offset, Sweep sweep, double[] slots, Scratch scratch) {
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        double[] gathered = scratch.sums(code[record + SliceLayout.GROUPS] * LANES);
        for (int lane = 0; lane < SLICE; lane += LANES) {
            if (code[record + SliceLayout.CELLS] > 0) {
                sumGathered(block, code, entry, offset + lane, sweep, slots, gathered, scratch.relay);
            }
            backUpLanes(block, code, entry, offset + lane, sweep, slots, gathered);
        }
        if (sweep.mode().inPlace()) {
            int first = block.firstState() + offset;
            System.arraycopy(sweep.out(), first, sweep.values(), first, SLICE);
        }
    }

    private static void sumGathered(
            Block block, int[] code, int entry, int offset, Sweep sweep, double[] slots, double[] sums, int[] relay) {
        MemorySegment successors = block.successors();
        MemorySegment probabilities = block.probabilities();
        double[] values = sweep.values();
        boolean fixed = sweep.mode() == Sweep.Mode.FIXED;
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        int cells = code[entry + SliceLayout.ENTRY_CELLS] + offset % SLICE;
        for (int group = 0; group != code[record + SliceLayout.GROUPS]; group++) {
            if (fixed
                    && !DoubleVector.fromArray(DOUBLES, slots, offset)
                            .eq((double) group)
                            .anyTrue()) {
                continue;
            }
            int header = SliceLayout.headerAt(record, group);
            int end = cells + code[header + SliceLayout.CELLS_TO];
            DoubleVector sum = DoubleVector.zero(DOUBLES);
            for (int cell = cells + code[header + SliceLayout.CELLS_FROM]; cell != end; cell += SLICE) {
                sum = fma(load(probabilities, cell), Vectors.gather(values, successors, cell, relay), sum);
            }
            sum.intoArray(sums, group * LANES);
        }
    }

    private static void backUpLanes(
            Block block, int[] code, int entry, int offset, Sweep sweep, double[] slots, double[] gathered) {
        MemorySegment data = block.data();
        double[] values = sweep.values();
        boolean fixed = sweep.mode() == Sweep.Mode.FIXED;
        int lane = offset % SLICE;
        int state = block.firstState() + offset;
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        int rewards = code[entry + SliceLayout.ENTRY_REWARDS] + lane;
        boolean hasCells = code[record + SliceLayout.CELLS] > 0;
        DoubleVector discount = DoubleVector.broadcast(DOUBLES, sweep.discount());
        DoubleVector scale = DoubleVector.broadcast(DOUBLES, sweep.rewardScale());
        DoubleVector chosen = DoubleVector.fromArray(DOUBLES, slots, offset);
        DoubleVector best = DoubleVector.broadcast(DOUBLES, Double.NEGATIVE_INFINITY);
        DoubleVector bestSlot = DoubleVector.broadcast(DOUBLES, (double) Block.NO_SLOT);
        for (int group = 0; group != code[record + SliceLayout.GROUPS]; group++) {
            DoubleVector slot = DoubleVector.broadcast(DOUBLES, (double) group);
            if (fixed && !chosen.eq(slot).anyTrue()) {
                continue;
            }
            int header = SliceLayout.headerAt(record, group);
            DoubleVector sum =
                    hasCells ? DoubleVector.fromArray(DOUBLES, gathered, group * LANES) : DoubleVector.zero(DOUBLES);
            int at = record + code[header + SliceLayout.ADJACENT_FROM];
            for (int end = record + code[header + SliceLayout.COMMON_FROM]; at != end; at += 2) {
                DoubleVector p = DoubleVector.fromMemorySegment(DOUBLES, data, 8L * (code[at] + lane), ORDER);
                DoubleVector next = DoubleVector.fromArray(DOUBLES, values, state + code[at + 1]);
                sum = FUSED ? p.fma(next, sum) : p.mul(next).add(sum);
            }
            for (int end = record + code[header + SliceLayout.COMMON_TO]; at != end; at += 2) {
                DoubleVector p = DoubleVector.fromMemorySegment(DOUBLES, data, 8L * (code[at] + lane), ORDER);
                DoubleVector next = DoubleVector.broadcast(DOUBLES, values[code[at + 1]]);
                sum = FUSED ? p.fma(next, sum) : p.mul(next).add(sum);
            }
            DoubleVector reward = DoubleVector.fromMemorySegment(DOUBLES, data, 8L * (rewards + group * SLICE), ORDER);
            DoubleVector q = FUSED
                    ? sum.fma(discount, reward.mul(scale))
                    : sum.mul(discount).add(reward.mul(scale));
            if (fixed) {
                best = best.blend(q, chosen.eq(slot));
            } else {
                VectorMask<Double> better = best.lt(q);
                best = best.blend(q, better);
                bestSlot = bestSlot.blend(slot, better);
            }
        }
        best.blend(0.0, best.eq(Double.NEGATIVE_INFINITY)).intoArray(sweep.out(), state);
        bestSlot.intoArray(slots, offset);
    }

    /** {@link #backUpLanes} for the optimal mode, written out for four slices so that all stays in registers. */
    private static void backUpRun(Block block, int[] code, int entry, int offset, Sweep sweep, double[] slots) {
        MemorySegment data = block.data();
        double[] values = sweep.values();
        int lane = offset % SLICE;
        int state = block.firstState() + offset;
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        DoubleVector discount = DoubleVector.broadcast(DOUBLES, sweep.discount());
        DoubleVector scale = DoubleVector.broadcast(DOUBLES, sweep.rewardScale());
        DoubleVector lowest = DoubleVector.broadcast(DOUBLES, Double.NEGATIVE_INFINITY);
        DoubleVector none = DoubleVector.broadcast(DOUBLES, (double) Block.NO_SLOT);
        DoubleVector best0 = lowest;
        DoubleVector best1 = lowest;
        DoubleVector best2 = lowest;
        DoubleVector best3 = lowest;
        DoubleVector slot0 = none;
        DoubleVector slot1 = none;
        DoubleVector slot2 = none;
        DoubleVector slot3 = none;
        for (int group = 0; group != code[record + SliceLayout.GROUPS]; group++) {
            int header = SliceLayout.headerAt(record, group);
            DoubleVector sum0 = DoubleVector.zero(DOUBLES);
            DoubleVector sum1 = DoubleVector.zero(DOUBLES);
            DoubleVector sum2 = DoubleVector.zero(DOUBLES);
            DoubleVector sum3 = DoubleVector.zero(DOUBLES);
            int at = record + code[header + SliceLayout.ADJACENT_FROM];
            for (int end = record + code[header + SliceLayout.COMMON_FROM]; at != end; at += 2) {
                DoubleVector p = DoubleVector.fromMemorySegment(DOUBLES, data, 8L * (code[at] + lane), ORDER);
                int from = state + code[at + 1];
                DoubleVector next0 = DoubleVector.fromArray(DOUBLES, values, from);
                DoubleVector next1 = DoubleVector.fromArray(DOUBLES, values, from + SLICE);
                DoubleVector next2 = DoubleVector.fromArray(DOUBLES, values, from + 2 * SLICE);
                DoubleVector next3 = DoubleVector.fromArray(DOUBLES, values, from + 3 * SLICE);
                sum0 = FUSED ? p.fma(next0, sum0) : p.mul(next0).add(sum0);
                sum1 = FUSED ? p.fma(next1, sum1) : p.mul(next1).add(sum1);
                sum2 = FUSED ? p.fma(next2, sum2) : p.mul(next2).add(sum2);
                sum3 = FUSED ? p.fma(next3, sum3) : p.mul(next3).add(sum3);
            }
            for (int end = record + code[header + SliceLayout.COMMON_TO]; at != end; at += 2) {
                DoubleVector p = DoubleVector.fromMemorySegment(DOUBLES, data, 8L * (code[at] + lane), ORDER);
                DoubleVector next = DoubleVector.broadcast(DOUBLES, values[code[at + 1]]);
                sum0 = FUSED ? p.fma(next, sum0) : p.mul(next).add(sum0);
                sum1 = FUSED ? p.fma(next, sum1) : p.mul(next).add(sum1);
                sum2 = FUSED ? p.fma(next, sum2) : p.mul(next).add(sum2);
                sum3 = FUSED ? p.fma(next, sum3) : p.mul(next).add(sum3);
            }
            int rewards = entry + SliceLayout.ENTRY_REWARDS;
            int cell = group * SLICE + lane;
            DoubleVector q0 =
                    fma(sum0, discount, load(data, code[rewards] + cell).mul(scale));
            DoubleVector q1 = fma(
                    sum1,
                    discount,
                    load(data, code[rewards + ENTRY_INTS] + cell).mul(scale));
            DoubleVector q2 = fma(
                    sum2,
                    discount,
                    load(data, code[rewards + 2 * ENTRY_INTS] + cell).mul(scale));
            DoubleVector q3 = fma(
                    sum3,
                    discount,
                    load(data, code[rewards + 3 * ENTRY_INTS] + cell).mul(scale));
            DoubleVector slot = DoubleVector.broadcast(DOUBLES, (double) group);
            slot0 = slot0.blend(slot, best0.lt(q0));
            slot1 = slot1.blend(slot, best1.lt(q1));
            slot2 = slot2.blend(slot, best2.lt(q2));
            slot3 = slot3.blend(slot, best3.lt(q3));
            best0 = best0.blend(q0, best0.lt(q0));
            best1 = best1.blend(q1, best1.lt(q1));
            best2 = best2.blend(q2, best2.lt(q2));
            best3 = best3.blend(q3, best3.lt(q3));
        }
        best0.blend(0.0, best0.eq(lowest)).intoArray(sweep.out(), state);
        best1.blend(0.0, best1.eq(lowest)).intoArray(sweep.out(), state + SLICE);
        best2.blend(0.0, best2.eq(lowest)).intoArray(sweep.out(), state + 2 * SLICE);
        best3.blend(0.0, best3.eq(lowest)).intoArray(sweep.out(), state + 3 * SLICE);
        slot0.intoArray(slots, offset);
        slot1.intoArray(slots, offset + SLICE);
        slot2.intoArray(slots, offset + 2 * SLICE);
        slot3.intoArray(slots, offset + 3 * SLICE);
    }

    private static void widen(int[] from, int at, double[] to, int count) {
        for (int i = 0; i < count; i++) {
            to[i] = from[at + i];
        }
    }

    private static void narrow(double[] from, int[] to, int at, int count) {
        for (int i = 0; i < count; i++) {
            to[at + i] = (int) from[i];
        }
    }
}
