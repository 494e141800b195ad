package org.bellvec.catalog;

import org.bellvec.model.TransitionFunction;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.RandomStream;

/** Rows that are drawn in turn from their state's own stream. One asked for out of turn replays those before it. */
abstract class RandomRows implements TransitionFunction {
    private static final TransitionVisitor SKIP = (_, _, _, _) -> {};

    private final long seed;
    private final String purpose;
    private final RandomStream random = new RandomStream(0, "", 0);
    private int streamState = -1;
    private int drawn;

    RandomRows(long seed, String purpose) {
        this.seed = seed;
        this.purpose = purpose;
    }

    abstract void draw(RandomStream stream, TransitionVisitor visitor);

    @Override
    public final void list(int state, int action, TransitionVisitor visitor) {
        if (state != streamState || action < drawn) {
            random.restart(seed, purpose, state);
            streamState = state;
            drawn = 0;
        }
        for (; drawn <= action; drawn++) {
            draw(random, drawn == action ? visitor : SKIP);
        }
    }
}
