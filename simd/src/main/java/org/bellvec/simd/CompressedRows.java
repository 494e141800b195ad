package org.bellvec.simd;

/** One row for each state of a block, one after another in plain arrays. The arrays may be longer than the rows. */
public final class CompressedRows {

    public final int firstState;

    /** By state of the block, and where the last ends. */
    public final int[] first;

    public int[] successors = {};
    public double[] probabilities = {};
    public final double[] rewards;

    public CompressedRows(int firstState, int states) {
        this.firstState = firstState;
        first = new int[states + 1];
        rewards = new double[states];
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
