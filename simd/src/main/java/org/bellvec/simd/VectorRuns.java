package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.Fma.FUSED;
import static org.bellvec.simd.SliceLayout.ENTRY_INTS;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.ORDER;
import static org.bellvec.simd.Vectors.fma;
import static org.bellvec.simd.Vectors.load;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;

/**
 * The backup of four slices that share a record and have no gathered cells, written out so that all stays in registers.
 * The two modes share no helper, because vectors cannot cross a call that C2 might not inline.
 */
final class VectorRuns {

    private VectorRuns() {}

    static void optimal(Block block, int[] code, int entry, int offset, Sweep sweep, double[] slots) {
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

    /** For states that all take the same slot. */
    static void fixed(Block block, int[] code, int entry, int offset, Sweep sweep) {
        MemorySegment data = block.data();
        double[] values = sweep.values();
        double[] rewards = sweep.policyRewards();
        int lane = offset % SLICE;
        int state = block.firstState() + offset;
        int record = code[entry + SliceLayout.ENTRY_RECORD];
        int header = SliceLayout.headerAt(record, sweep.slots()[state]);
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

        DoubleVector discount = DoubleVector.broadcast(DOUBLES, sweep.discount());
        DoubleVector scale = DoubleVector.broadcast(DOUBLES, sweep.rewardScale());
        fma(sum0, discount, DoubleVector.fromArray(DOUBLES, rewards, state).mul(scale))
                .intoArray(sweep.out(), state);
        fma(
                        sum1,
                        discount,
                        DoubleVector.fromArray(DOUBLES, rewards, state + SLICE).mul(scale))
                .intoArray(sweep.out(), state + SLICE);
        fma(
                        sum2,
                        discount,
                        DoubleVector.fromArray(DOUBLES, rewards, state + 2 * SLICE)
                                .mul(scale))
                .intoArray(sweep.out(), state + 2 * SLICE);
        fma(
                        sum3,
                        discount,
                        DoubleVector.fromArray(DOUBLES, rewards, state + 3 * SLICE)
                                .mul(scale))
                .intoArray(sweep.out(), state + 3 * SLICE);
    }
}
