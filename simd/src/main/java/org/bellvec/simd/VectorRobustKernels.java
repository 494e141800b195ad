package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/** The same on four or eight lanes. */
final class VectorRobustKernels extends RobustKernels {
    @Override
    public void backUp(
            RobustSlices rows, double discount, double[] values, double[] fetched, double[] worths, double[] q) {
        int[] groups = rows.groups();
        int[] columns = rows.columns();
        double[] data = rows.data();
        int column = 0;
        int cell = 0;
        for (int at = 0, out = 0; at != groups.length; at += RobustSlices.GROUP_INTS, out += SLICE) {
            int count = groups[at + RobustSlices.COLUMNS];
            int record = groups[at + RobustSlices.RECORD];
            int pays = groups[at + RobustSlices.PAYS];
            int stride = RobustSlices.stride(pays);
            for (int i = 0; i != count; i++) {
                int first = columns[column++];
                boolean gathered = first == RobustSlices.GATHERED;
                double[] source = gathered ? fetched : values;
                int from = gathered ? cell : first;
                cell += gathered ? SLICE : 0;
                int rewards = record + RobustSlices.HEADER + i * stride + RobustSlices.REWARD;
                for (int lane = 0; lane < SLICE; lane += LANES) {
                    DoubleVector later =
                            DoubleVector.fromArray(DOUBLES, source, from + lane).mul(discount);
                    if (pays == 0) {
                        later.intoArray(worths, i * SLICE + lane);
                    } else {
                        later.add(DoubleVector.fromArray(DOUBLES, data, rewards + lane))
                                .intoArray(worths, i * SLICE + lane);
                    }
                }
            }
            for (int lane = 0; lane < SLICE; lane += LANES) {
                worst(data, record + lane, stride, count, worths, lane, q, out + lane);
            }
        }
    }

    private static void worst(
            double[] data, int record, int stride, int count, double[] worths, int lane, double[] q, int out) {
        DoubleVector earned = DoubleVector.fromArray(DOUBLES, data, record + RobustSlices.BASE);
        DoubleVector slack = DoubleVector.fromArray(DOUBLES, data, record + RobustSlices.SLACK);
        DoubleVector least = DoubleVector.fromArray(DOUBLES, worths, lane);
        DoubleVector best = DoubleVector.broadcast(DOUBLES, Double.NEGATIVE_INFINITY);
        int first = record + RobustSlices.HEADER;
        for (int j = 0; j != count; j++) {
            DoubleVector level = DoubleVector.fromArray(DOUBLES, worths, j * SLICE + lane);
            earned = Vectors.fma(
                    DoubleVector.fromArray(DOUBLES, data, first + j * stride + RobustSlices.FLOOR), level, earned);
            least = least.blend(level, level.lt(least));
            DoubleVector shortfall = DoubleVector.zero(DOUBLES);
            for (int i = 0; i != count; i++) {
                DoubleVector gap = level.sub(DoubleVector.fromArray(DOUBLES, worths, i * SLICE + lane));
                shortfall = Vectors.fma(
                        DoubleVector.fromArray(DOUBLES, data, first + i * stride + RobustSlices.HALF_ROOM),
                        gap.add(gap.abs()),
                        shortfall);
            }
            DoubleVector dual = slack.mul(level).sub(shortfall);
            best = best.blend(dual, best.lt(dual));
        }
        DoubleVector.fromArray(DOUBLES, data, record + RobustSlices.SHIFT)
                .mul(least)
                .add(earned)
                .add(best)
                .intoArray(q, out);
    }

    @Override
    public void choose(RobustSlices rows, double[] q, double[] worths, double[] out, int[] slots) {
        int[] firstGroup = rows.firstGroup();
        for (int slice = 0, state = rows.firstState(); slice != firstGroup.length - 1; slice++, state += SLICE) {
            int first = firstGroup[slice];
            for (int lane = 0; lane < SLICE; lane += LANES) {
                DoubleVector best = DoubleVector.broadcast(DOUBLES, Double.NEGATIVE_INFINITY);
                DoubleVector winner = DoubleVector.broadcast(DOUBLES, (double) Block.NO_SLOT);
                for (int group = first; group != firstGroup[slice + 1]; group++) {
                    DoubleVector value = DoubleVector.fromArray(DOUBLES, q, group * SLICE + lane);
                    VectorMask<Double> better = best.lt(value);
                    best = best.blend(value, better);
                    // The form that takes a scalar would box these vectors.
                    winner = winner.blend(DoubleVector.broadcast(DOUBLES, (double) (group - first)), better);
                }
                best.intoArray(out, state + lane);
                winner.intoArray(worths, lane);
            }
            for (int lane = 0; lane < SLICE; lane++) {
                slots[state + lane] = (int) worths[lane];
                if (worths[lane] < 0) {
                    out[state + lane] = 0;
                }
            }
        }
    }

    @Override
    public void weigh(
            double[] data,
            int record,
            int pays,
            int length,
            double discount,
            double[] later,
            int from,
            double level,
            double[] sums) {
        DoubleVector levels = DoubleVector.broadcast(DOUBLES, level);
        int stride = RobustSlices.stride(pays);
        // Without rewards, the floors times 0 stand in, which keeps a branch out of the loop.
        int paid = pays * RobustSlices.REWARD;
        for (int lane = 0; lane < SLICE; lane += LANES) {
            DoubleVector earned = DoubleVector.zero(DOUBLES);
            DoubleVector shortfall = DoubleVector.zero(DOUBLES);
            DoubleVector below = DoubleVector.zero(DOUBLES);
            DoubleVector upTo = DoubleVector.zero(DOUBLES);
            DoubleVector least = levels;
            for (int i = lane, at = record + lane; i < length; i += SLICE, at += stride) {
                DoubleVector worth = DoubleVector.fromArray(DOUBLES, later, from + i)
                        .mul(discount)
                        .add(DoubleVector.fromArray(DOUBLES, data, at + paid).mul((double) pays));
                DoubleVector halfRoom = DoubleVector.fromArray(DOUBLES, data, at + RobustSlices.HALF_ROOM);
                DoubleVector gap = levels.sub(worth);
                earned = Vectors.fma(DoubleVector.fromArray(DOUBLES, data, at + RobustSlices.FLOOR), worth, earned);
                shortfall = Vectors.fma(halfRoom, gap.add(gap.abs()), shortfall);
                below = below.add(DoubleVector.zero(DOUBLES).blend(halfRoom, worth.lt(levels)));
                upTo = upTo.add(halfRoom.blend(0.0, levels.lt(worth)));
                least = least.blend(worth, worth.lt(least));
            }
            earned.intoArray(sums, EARNED + lane);
            shortfall.intoArray(sums, SHORTFALL + lane);
            below.intoArray(sums, HALF_ROOM_BELOW + lane);
            upTo.intoArray(sums, HALF_ROOM_UP_TO + lane);
            least.intoArray(sums, LEAST + lane);
        }
    }
}
