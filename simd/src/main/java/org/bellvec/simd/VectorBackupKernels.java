package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;
import static org.bellvec.simd.Vectors.NARROW;
import static org.bellvec.simd.Vectors.fma;
import static org.bellvec.simd.Vectors.load;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/** The backup on the Vector API. A vector narrower than a slice covers it in several passes. Two lanes have no masks; see {@link PairSlices}. */
final class VectorBackupKernels extends BackupKernels {
    private static final PairSlices PAIRS = new PairSlices();
    private static final boolean GATHERS = LANES == SLICE && !Jvm.hasSlowedGathers();

    @Override
    void backUpSlices(Block block, Sweep sweep, Scratch scratch) {
        if (LANES == 2) {
            PAIRS.backUp(this, block, sweep, scratch);
        } else {
            VectorSlices.backUp(this, block, sweep, scratch);
        }
    }

    @Override
    void sumDenseRows(MemorySegment data, int[] code, int[] headers, double[] values, double[] sums) {
        for (int lane = 0; lane < SLICE; lane += 2 * LANES) {
            sumDenseLanes(data, code, headers, values, lane, sums);
        }
    }

    private static void sumDenseLanes(
            MemorySegment data, int[] code, int[] headers, double[] values, int lane, double[] sums) {
        int length = code[headers[0] + RowLayout.LENGTH];
        long row0 = code[headers[0] + RowLayout.ENTRIES_AT];
        long row1 = code[headers[1] + RowLayout.ENTRIES_AT];
        long row2 = code[headers[2] + RowLayout.ENTRIES_AT];
        long row3 = code[headers[3] + RowLayout.ENTRIES_AT];
        DoubleVector low0 = DoubleVector.zero(DOUBLES);
        DoubleVector low1 = DoubleVector.zero(DOUBLES);
        DoubleVector low2 = DoubleVector.zero(DOUBLES);
        DoubleVector low3 = DoubleVector.zero(DOUBLES);
        DoubleVector high0 = DoubleVector.zero(DOUBLES);
        DoubleVector high1 = DoubleVector.zero(DOUBLES);
        DoubleVector high2 = DoubleVector.zero(DOUBLES);
        DoubleVector high3 = DoubleVector.zero(DOUBLES);

        for (int i = lane; i < length; i += SLICE) {
            DoubleVector next = DoubleVector.fromArray(DOUBLES, values, i);
            low0 = fma(load(data, row0 + i), next, low0);
            low1 = fma(load(data, row1 + i), next, low1);
            low2 = fma(load(data, row2 + i), next, low2);
            low3 = fma(load(data, row3 + i), next, low3);
            if (NARROW) {
                next = DoubleVector.fromArray(DOUBLES, values, i + LANES);
                high0 = fma(load(data, row0 + LANES + i), next, high0);
                high1 = fma(load(data, row1 + LANES + i), next, high1);
                high2 = fma(load(data, row2 + LANES + i), next, high2);
                high3 = fma(load(data, row3 + LANES + i), next, high3);
            }
        }
        low0.intoArray(sums, sumsAt(headers[0]) + lane);
        low1.intoArray(sums, sumsAt(headers[1]) + lane);
        low2.intoArray(sums, sumsAt(headers[2]) + lane);
        low3.intoArray(sums, sumsAt(headers[3]) + lane);
        if (NARROW) {
            high0.intoArray(sums, sumsAt(headers[0]) + lane + LANES);
            high1.intoArray(sums, sumsAt(headers[1]) + lane + LANES);
            high2.intoArray(sums, sumsAt(headers[2]) + lane + LANES);
            high3.intoArray(sums, sumsAt(headers[3]) + lane + LANES);
        }
    }

    @Override
    void sumColumns(
            MemorySegment probabilities, int base, int from, int to, double[] fetched, double[] sums, int sumsAt) {
        for (int lane = 0; lane < SLICE; lane += 2 * LANES) {
            DoubleVector low = DoubleVector.zero(DOUBLES);
            DoubleVector high = DoubleVector.zero(DOUBLES);
            for (int i = from + lane; i != to + lane; i += SLICE) {
                low = fma(load(probabilities, base + i), DoubleVector.fromArray(DOUBLES, fetched, i), low);
                if (NARROW) {
                    high = fma(
                            load(probabilities, base + i + LANES),
                            DoubleVector.fromArray(DOUBLES, fetched, i + LANES),
                            high);
                }
            }
            low.intoArray(sums, sumsAt + lane);
            if (NARROW) {
                high.intoArray(sums, sumsAt + lane + LANES);
            }
        }
    }

    @Override
    int rivalLanes(MemorySegment data, int rewards, double scale, double ceiling, Rivals rivals, int offset) {
        if (LANES == 2) {
            return super.rivalLanes(data, rewards, scale, ceiling, rivals, offset);
        }
        int lanes = 0;
        for (int lane = 0; lane < SLICE; lane += LANES) {
            DoubleVector most = load(data, rewards + lane).mul(scale).add(ceiling);
            DoubleVector lead = DoubleVector.fromArray(DOUBLES, rivals.lead, offset + lane);
            DoubleVector second = DoubleVector.fromArray(DOUBLES, rivals.second, offset + lane);
            second.blend(most, most.lt(lead).and(second.lt(most))).intoArray(rivals.second, offset + lane);
            lanes |= (int) most.compare(VectorOperators.GE, lead).toLong() << lane;
        }
        return lanes;
    }

    @Override
    public void measure(double[] before, double[] after, int from, int to, Change change) {
        if (LANES == 2 || to - from < LANES) {
            ScalarBackupKernels.measureEach(before, after, from, to, change);
            return;
        }
        DoubleVector lowDelta = DoubleVector.broadcast(DOUBLES, Double.POSITIVE_INFINITY);
        DoubleVector highDelta = DoubleVector.broadcast(DOUBLES, Double.NEGATIVE_INFINITY);
        DoubleVector lowValue = lowDelta;
        DoubleVector highValue = highDelta;
        DoubleVector otherLowDelta = lowDelta;
        DoubleVector otherHighDelta = highDelta;
        DoubleVector otherLowValue = lowDelta;
        DoubleVector otherHighValue = highDelta;
        int last = to - LANES;
        // Compare and blend: min and max spend several instructions on NaN and signed zero.
        // Each waits for the one before, so two vectors go side by side. The last ones overlap.
        for (int i = from; i < to; i += 2 * LANES) {
            int at = Math.min(i, last);
            DoubleVector value = DoubleVector.fromArray(DOUBLES, after, at);
            DoubleVector delta = value.sub(DoubleVector.fromArray(DOUBLES, before, at));
            lowDelta = lowDelta.blend(delta, delta.lt(lowDelta));
            highDelta = highDelta.blend(delta, highDelta.lt(delta));
            lowValue = lowValue.blend(value, value.lt(lowValue));
            highValue = highValue.blend(value, highValue.lt(value));
            at = Math.min(i + LANES, last);
            value = DoubleVector.fromArray(DOUBLES, after, at);
            delta = value.sub(DoubleVector.fromArray(DOUBLES, before, at));
            otherLowDelta = otherLowDelta.blend(delta, delta.lt(otherLowDelta));
            otherHighDelta = otherHighDelta.blend(delta, otherHighDelta.lt(delta));
            otherLowValue = otherLowValue.blend(value, value.lt(otherLowValue));
            otherHighValue = otherHighValue.blend(value, otherHighValue.lt(value));
        }
        change.include(
                lowDelta.min(otherLowDelta).reduceLanes(VectorOperators.MIN),
                highDelta.max(otherHighDelta).reduceLanes(VectorOperators.MAX),
                lowValue.min(otherLowValue).reduceLanes(VectorOperators.MIN),
                highValue.max(otherHighValue).reduceLanes(VectorOperators.MAX));
    }

    @Override
    boolean gathers(Block block) {
        return GATHERS && !BlockSuccessors.areNarrow(block);
    }

    @Override
    public RoughBackup newRoughBackup() {
        return new VectorRoughBackup();
    }
}
