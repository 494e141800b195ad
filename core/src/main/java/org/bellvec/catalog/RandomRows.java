package org.bellvec.catalog;

import org.bellvec.model.TransitionFunction;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.RandomStream;
import org.bellvec.storage.RowFeed;

/** Rows that are drawn in turn from their state's own stream. One asked for out of turn replays those before it. */
abstract class RandomRows implements TransitionFunction {
    /** The row last drawn, by ascending successor. */
    final int[] successors;

    final double[] probabilities;
    private final long seed;
    private final String purpose;
    private final RandomStream random = new RandomStream(0, "", 0);
    private int streamState = -1;
    private int drawn;

    RandomRows(long seed, String purpose, int[] successors) {
        this.seed = seed;
        this.purpose = purpose;
        this.successors = successors;
        probabilities = new double[successors.length];
    }

    /** Fills in the next row, and returns its reward. */
    abstract double draw(RandomStream stream);

    @Override
    public final void list(int state, int action, TransitionVisitor visitor) {
        if (state != streamState || action < drawn) {
            random.restart(seed, purpose, state);
            streamState = state;
            drawn = 0;
        }
        double reward = 0;
        for (; drawn <= action; drawn++) {
            reward = draw(random);
        }
        if (visitor instanceof RowFeed feed) {
            feed.visitAll(successors, probabilities, successors.length, reward);
            return;
        }
        for (int i = 0; i < successors.length; i++) {
            visitor.visit(successors[i], probabilities[i], reward, false);
        }
    }
}
