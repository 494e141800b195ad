package org.bellvec.simd;

/**
 * One row for each state of a block, one after another in plain arrays. The arrays may be longer than the rows.
 *
 * <p>The rows can also be kept <i>rough</i>, at four bytes a cell. A cell's low bits are then its successor. Read as a fraction of 2³¹, the whole
 * cell is its probability, to within {@link #roughness}.
 */
public final class CompressedRows {

    public final int firstState;

    /** By state of the block, and where the last ends. */
    public final int[] first;

    public int[] successors = {};
    public double[] probabilities = {};
    public final double[] rewards;

    /** Empty unless they are kept. */
    public int[] rough = {};

    public CompressedRows(int firstState, int states) {
        this.firstState = firstState;
        first = new int[states + 1];
        rewards = new double[states];
    }

    /** The length of the vectors that rough rows multiply: a power of two, which spares the checks of their indices. */
    public static int roughLength(int states) {
        return Integer.highestOneBit(Math.max(1, states - 1)) << 1;
    }

    /** About the largest error of a rough probability. */
    public static double roughness(int length) {
        return length * 0x1p-32;
    }

    /** Where a state's row starts, and that of the one before ends. */
    public int start(int state) {
        return first[state - firstState];
    }

    public boolean has(int state) {
        return state >= firstState && state - firstState < rewards.length;
    }

    public int cells() {
        return first[rewards.length];
    }

    /** Writes so many rough cells from {@code at} on, given their successors and probabilities from index 0. */
    public void roughen(int at, int count, int[] targets, double[] weights, int length) {
        int mask = length - 1;
        for (int i = 0; i != count; i++) {
            int wanted = Math.min((int) (weights[i] * 0x1p31), Integer.MAX_VALUE - mask);
            rough[at + i] = ((wanted - targets[i] + mask / 2) & ~mask) | targets[i];
        }
    }

    /** It sums in the order of the cells, as a lane of a slice does. */
    public void backUp(Sweep sweep) {
        int[] ends = first;
        int[] next = successors;
        double[] weights = probabilities;
        double[] values = sweep.values();
        double[] out = sweep.out();
        double discount = sweep.discount();
        double scale = sweep.rewardScale();
        for (int row = 0, cell = 0; row < rewards.length; row++) {
            double sum = 0;
            for (int end = ends[row + 1]; cell != end; cell++) {
                sum = Fma.of(weights[cell], values[next[cell]], sum);
            }
            out[firstState + row] = Fma.of(sum, discount, rewards[row] * scale);
        }
    }
}
