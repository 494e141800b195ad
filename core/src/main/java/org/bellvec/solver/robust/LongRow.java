package org.bellvec.solver.robust;

import static org.bellvec.simd.Block.SLICE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigInteger;
import java.util.Arrays;
import org.bellvec.simd.Block;
import org.bellvec.simd.RobustKernels;

/**
 * A row too long to try each of its outcomes as the level of {@link RobustKernels}. It remembers the outcome that gave the best level,
 * which one pass then usually confirms. Otherwise it selects as quickselect does, in about 2·ln n passes.
 */
final class LongRow {
    private static final double GOLDEN_SECTION = 0.6180339887498949;
    private static final double[] NO_REWARDS = {};

    /** Where its value goes among the block's. */
    final int place;

    private final int size;
    /** Empty if the successors are the states from {@link #firstNext} on. */
    private final int[] successors;

    private final int firstNext;
    private final int[] endings;
    private final double[] floors;
    private final double[] halfRooms;
    private final double[] rewards;
    private final double base;
    private final double slack;
    private final double shift;
    /** Visits every outcome once, in an order that is far from the sorted one. */
    private final int stride;

    private int pivot;

    LongRow(UncertainRow row, boolean pays, int place) {
        this.place = place;
        size = row.size();
        int length = Block.padded(size);
        floors = new double[length];
        halfRooms = new double[length];
        rewards = pays ? new double[length] : NO_REWARDS;
        int[] nexts = new int[length];
        IntArrayList ends = new IntArrayList();
        firstNext = row.next(0);
        boolean adjacent = firstNext != UncertainRow.END;
        for (int i = 0; i < length; i++) {
            int outcome = i < size ? i : 0;
            floors[i] = i < size ? row.floor(i) : 0;
            halfRooms[i] = i < size ? row.room(i) / 2 : 0;
            nexts[i] = Math.max(0, row.next(outcome));
            adjacent &= row.next(outcome) == firstNext + outcome;
            if (pays) {
                rewards[i] = row.reward(outcome);
            }
            if (row.next(outcome) == UncertainRow.END) {
                ends.add(i);
            }
        }
        successors = adjacent ? new int[0] : nexts;
        endings = ends.toIntArray();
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

    int length() {
        return floors.length;
    }

    double worst(RobustKernels kernels, double discount, double[] values, double[] later, double[] sums) {
        if (successors.length == 0) {
            System.arraycopy(values, firstNext, later, 0, size);
            Arrays.fill(later, size, floors.length, later[0]);
        } else {
            RobustKernels.fetch(successors, endings, values, later);
        }
        double low = Double.NEGATIVE_INFINITY;
        double high = Double.POSITIVE_INFINITY;
        double best = Double.NEGATIVE_INFINITY;
        for (int tried = 0, outcome = pivot;
                tried < size;
                tried++, outcome += outcome < size - stride ? stride : stride - size) {
            double level = RobustKernels.worth(rewards, discount, later, outcome);
            // One test, which rarely passes: either comparison alone would be a coin toss for the branch predictor.
            if (Math.min(level - low, high - level) > 0) {
                kernels.weigh(floors, halfRooms, rewards, discount, later, level, sums);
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
