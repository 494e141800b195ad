package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;

/**
 * Worst-case expectations, in plain Java. {@link VectorRobustKernels} gives the same bits.
 *
 * <p>Outcome i is worth zᵢ. It has a floor of probability and room for more, and nature spreads its slack over that room. By duality the
 * least that the slack can earn is the largest of
 *
 * <pre>slack·θ − Σ roomᵢ·max(0, θ − zᵢ)</pre>
 *
 * over θ, which is attained at one of the zᵢ. So nothing is sorted. The room is stored halved, since max(0, d) = (d + |d|)/2.
 */
public sealed class RobustKernels permits VectorRobustKernels {
    /** Where {@link #weigh} leaves its sums, eight parts each. */
    public static final int EARNED = 0;

    public static final int SHORTFALL = SLICE;
    public static final int HALF_ROOM_BELOW = 2 * SLICE;
    public static final int HALF_ROOM_UP_TO = 3 * SLICE;
    public static final int LEAST = 4 * SLICE;
    public static final int SUMS = 5 * SLICE;

    RobustKernels() {}

    /** Copies the values of the successors. */
    public static void fetch(int[] successors, int[] endings, double[] values, double[] fetched) {
        for (int i = 0; i < successors.length; i++) {
            fetched[i] = values[successors[i]];
        }
        for (int ending : endings) {
            fetched[ending] = 0;
        }
    }

    /**
     * Writes the worst-case value of every row to {@code q}, eight for each group.
     *
     * @param worths room for {@link RobustSlices#MOST_COLUMNS} vectors
     */
    public void backUp(
            RobustSlices rows, double discount, double[] values, double[] fetched, double[] worths, double[] q) {
        int[] groups = rows.groups();
        int column = 0;
        int cell = 0;
        for (int at = 0, out = 0; at != groups.length; at += RobustSlices.GROUP_INTS, out += SLICE) {
            int count = groups[at + RobustSlices.COLUMNS];
            int record = groups[at + RobustSlices.RECORD];
            int pays = groups[at + RobustSlices.PAYS];
            int stride = RobustSlices.stride(pays);
            for (int i = 0; i != count; i++) {
                int first = rows.columns()[column++];
                int rewards = record + RobustSlices.HEADER + i * stride + RobustSlices.REWARD;
                for (int lane = 0; lane < SLICE; lane++) {
                    double later = discount * (first == RobustSlices.GATHERED ? fetched[cell++] : values[first + lane]);
                    worths[i * SLICE + lane] = pays == 0 ? later : later + rows.data()[rewards + lane];
                }
            }
            for (int lane = 0; lane < SLICE; lane++) {
                q[out + lane] = worst(rows.data(), record + lane, stride, count, worths, lane);
            }
        }
    }

    private static double worst(double[] data, int record, int stride, int count, double[] worths, int lane) {
        double earned = data[record + RobustSlices.BASE];
        double least = worths[lane];
        double best = Double.NEGATIVE_INFINITY;
        int first = record + RobustSlices.HEADER;
        for (int j = 0; j != count; j++) {
            double level = worths[j * SLICE + lane];
            earned = Fma.of(data[first + j * stride + RobustSlices.FLOOR], level, earned);
            least = level < least ? level : least;
            double shortfall = 0;
            for (int i = 0; i != count; i++) {
                double gap = level - worths[i * SLICE + lane];
                shortfall = Fma.of(data[first + i * stride + RobustSlices.HALF_ROOM], gap + Math.abs(gap), shortfall);
            }
            double dual = data[record + RobustSlices.SLACK] * level - shortfall;
            best = best < dual ? dual : best;
        }
        return data[record + RobustSlices.SHIFT] * least + earned + best;
    }

    /** Writes each state's best value among its groups, and the lowest slot that has it. A state without rows gets 0. */
    public void choose(RobustSlices rows, double[] q, double[] worths, double[] out, int[] slots) {
        int[] firstGroup = rows.firstGroup();
        for (int offset = 0; offset < (firstGroup.length - 1) * SLICE; offset++) {
            int first = firstGroup[offset / SLICE];
            double best = Double.NEGATIVE_INFINITY;
            int slot = Block.NO_SLOT;
            for (int group = first; group != firstGroup[offset / SLICE + 1]; group++) {
                if (best < q[group * SLICE + offset % SLICE]) {
                    best = q[group * SLICE + offset % SLICE];
                    slot = group - first;
                }
            }
            out[rows.firstState() + offset] = slot == Block.NO_SLOT ? 0 : best;
            slots[rows.firstState() + offset] = slot;
        }
    }

    /**
     * One pass over a long row at the level θ, where zᵢ = discount·later[from + i] + rewardᵢ. It leaves Σ floorᵢ·zᵢ, Σ roomᵢ·max(0, θ − zᵢ), the
     * halved room of the outcomes below θ and of those up to θ, and the least zᵢ. The row's length is a multiple of eight, and each eight outcomes are
     * stored as a column of {@link RobustSlices} is.
     */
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
        for (int lane = 0; lane < SLICE; lane++) {
            double earned = 0;
            double shortfall = 0;
            double below = 0;
            double upTo = 0;
            double least = level;
            for (int i = lane, at = record + lane; i < length; i += SLICE, at += RobustSlices.stride(pays)) {
                double worth = worth(data, record, pays, i, discount * later[from + i]);
                double halfRoom = data[at + RobustSlices.HALF_ROOM];
                double gap = level - worth;
                earned = Fma.of(data[at + RobustSlices.FLOOR], worth, earned);
                shortfall = Fma.of(halfRoom, gap + Math.abs(gap), shortfall);
                below += worth < level ? halfRoom : 0;
                upTo += level < worth ? 0 : halfRoom;
                least = worth < least ? worth : least;
            }
            sums[EARNED + lane] = earned;
            sums[SHORTFALL + lane] = shortfall;
            sums[HALF_ROOM_BELOW + lane] = below;
            sums[HALF_ROOM_UP_TO + lane] = upTo;
            sums[LEAST + lane] = least;
        }
    }

    /** An outcome's zᵢ, rounded as {@link #weigh} rounds it. */
    public static double worth(double[] data, int record, int pays, int outcome, double discounted) {
        return pays == 0
                ? discounted
                : discounted + data[record + RobustSlices.place(pays, outcome) + RobustSlices.REWARD];
    }
}
