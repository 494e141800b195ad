package org.bellvec.simd;

/** One sampled outcome for each row of a run, and room to reduce the rows to states. One thread's working memory. */
public final class Samples {
    /** The index in the values of what follows an ending. State s is at s + 1. */
    public static final int END = 0;

    int[] picks = {};
    int[] nexts = {};
    double[] ownRewards = {};
    double[] rewards = {};
    int rows;

    /** Makes room for this many rows, a multiple of {@link AliasRows#ROW_MULTIPLE}. */
    public void resize(int paddedRows) {
        if (picks.length < paddedRows) {
            picks = new int[paddedRows];
            nexts = new int[paddedRows];
            ownRewards = new double[paddedRows];
        }
        rows = paddedRows;
        rewards = ownRewards;
    }

    /** For samples that come from elsewhere than alias tables. */
    public void set(int row, int next, double reward, boolean done) {
        nexts[row] = done ? END : next + 1;
        ownRewards[row] = reward;
    }
}
