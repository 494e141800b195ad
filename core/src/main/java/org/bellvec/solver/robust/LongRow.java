package org.bellvec.solver.robust;

import static org.bellvec.simd.Block.SLICE;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.simd.Block;
import org.bellvec.simd.RobustKernels;
import org.bellvec.simd.RobustSlices;

/**
 * A row too long to try each of its outcomes as the level of {@link RobustKernels}. It remembers the outcome that gave the best level,
 * which one pass then usually confirms. Otherwise it selects as quickselect does, in about 2·ln n passes.
 */
final class LongRow {
    private static final double GOLDEN_SECTION = 0.6180339887498949;

    /** Where its value goes among the block's. */
    final int place;

    private final int size;
    /** Whether its successors are the states from {@link #first} on, or else the block's scattered ones from there. */
    private final boolean adjacent;

    private final int first;
    /** Where its outcomes are in the block's data. */
    private final int record;

    private final int pays;
    private final double base;
    private final double slack;
    private final double shift;
    /** Visits every outcome once, in an order that is far from the sorted one. */
    private final int stride;

    private int pivot;

    /** It adds its outcomes to the data, and its successors to the scattered ones unless they are adjacent. */
    LongRow(UncertainRow row, boolean pays, int place, DoubleArrayList data, IntArrayList scattered) {
        this.place = place;
        size = row.size();
        int length = Block.padded(size);
        this.pays = pays ? 1 : 0;
        record = data.size();
        double[] outcomes = new double[RobustSlices.place(this.pays, length)];
        adjacent = row.next(0) != UncertainRow.END
                && IntStream.range(0, size).allMatch(i -> row.next(i) == row.next(0) + i);
        first = adjacent ? row.next(0) : scattered.size();
        for (int i = 0; i < length; i++) {
            int outcome = i < size ? i : 0;
            int at = RobustSlices.place(this.pays, i);
            outcomes[at + RobustSlices.FLOOR] = i < size ? row.floor(i) : 0;
            outcomes[at + RobustSlices.HALF_ROOM] = i < size ? row.room(i) / 2 : 0;
            if (pays) {
                outcomes[at + RobustSlices.REWARD] = row.reward(outcome);
            }
            if (!adjacent) {
                scattered.add(row.next(outcome));
            }
        }
        data.addElements(record, outcomes);
        base = pays ? 0 : row.reward(0);
        slack = row.slack();
        shift = row.shift();
        stride = coprimeFrom((int) (GOLDEN_SECTION * size), size);
    }

    private static int coprimeFrom(int least, int modulus) {
        int found = least;
        while (BigInteger.valueOf(found).gcd(BigInteger.valueOf(modulus)).intValue() != 1) {
            found++;
        }
        return found;
    }

    /** The room that {@link #worst} needs before the scattered successors' values. */
    int roomNeeded() {
        return adjacent ? Block.padded(size) : 0;
    }

    /** The values of the block's scattered successors are in {@code later}, from {@code scatteredAt} on. */
    double worst(
            RobustKernels kernels,
            double[] data,
            double discount,
            double[] values,
            double[] later,
            int scatteredAt,
            double[] sums) {
        int from = adjacent ? 0 : scatteredAt + first;
        if (adjacent) {
            System.arraycopy(values, first, later, 0, size);
            Arrays.fill(later, size, Block.padded(size), later[0]);
        }
        double low = Double.NEGATIVE_INFINITY;
        double high = Double.POSITIVE_INFINITY;
        double best = Double.NEGATIVE_INFINITY;
        for (int tried = 0, outcome = pivot;
                tried < size;
                tried++, outcome += outcome < size - stride ? stride : stride - size) {
            double level = RobustKernels.worth(data, record, pays, outcome, discount * later[from + outcome]);
            // One test, which rarely passes: either comparison alone would be a coin toss for the branch predictor.
            if (Math.min(level - low, high - level) > 0) {
                kernels.weigh(data, record, pays, Block.padded(size), discount, later, from, level, sums);
                double dual = slack * level - total(sums, RobustKernels.SHORTFALL);
                if (dual > best) {
                    best = dual;
                    pivot = outcome;
                }
                if (2 * total(sums, RobustKernels.HALF_ROOM_BELOW) > slack) {
                    high = level;
                } else if (2 * total(sums, RobustKernels.HALF_ROOM_UP_TO) < slack) {
                    low = level;
                } else {
                    break;
                }
            }
        }
        double least = sums[RobustKernels.LEAST];
        for (int lane = 1; lane < SLICE; lane++) {
            least = Math.min(least, sums[RobustKernels.LEAST + lane]);
        }
        return base + (total(sums, RobustKernels.EARNED) + shift * least + best);
    }

    private static double total(double[] sums, int at) {
        return ((sums[at] + sums[at + 1]) + (sums[at + 2] + sums[at + 3]))
                + ((sums[at + 4] + sums[at + 5]) + (sums[at + 6] + sums[at + 7]));
    }
}
