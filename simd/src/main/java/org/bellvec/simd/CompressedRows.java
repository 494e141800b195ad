package org.bellvec.simd;

/**
 * One row for each state of a block, one after another in plain arrays. The arrays may be longer than the rows.
 *
 * <p>The rows can also be kept <i>rough</i>, at four bytes a cell. A cell's low bits are then its successor. Read as a fraction of 2³¹, the whole
 * cell is its probability, to within {@link #roughness}.
 */
public final class CompressedRows {
    private static final float UNIT = 0x1p-31f;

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
        return length * (double) UNIT / 2;
    }

    public int cells() {
        return first[rewards.length];
    }

    /** Makes these cells rough. */
    public void roughen(int from, int to, int length) {
        int mask = length - 1;
        for (int cell = from; cell != to; cell++) {
            int wanted = Math.min((int) (probabilities[cell] * 0x1p31), Integer.MAX_VALUE - mask);
            rough[cell] = ((wanted - successors[cell] + mask / 2) & ~mask) | successors[cell];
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

    /**
     * Writes P·in for the block's states, from index 0 on. Whole numbers add exactly, even past an overflow, so one running sum over all cells
     * serves every row, and no branch depends on a row's length.
     *
     * @param sums room for one more than the cells
     */
    public void multiplyRough(short[] in, float[] out, long[] sums) {
        int[] cells = rough;
        int mask = in.length - 1;
        long sum = 0;
        sums[0] = 0;
        for (int cell = 0, end = cells(); cell < end; cell++) {
            int both = cells[cell];
            sum += (long) both * in[both & mask];
            sums[cell + 1] = sum;
        }
        int[] ends = first;
        long before = 0;
        for (int row = 0; row < rewards.length; row++) {
            long after = sums[ends[row + 1]];
            out[row] = (float) (after - before) * UNIT;
            before = after;
        }
    }
}
