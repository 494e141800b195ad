package org.bellvec.io.format;

import org.bellvec.model.RewardFunction;

/** Stands for named rewards at fault, so that they harm only a question that needs them. */
public record UnreadRewards(String cause) implements RewardFunction {
    /** What using them throws. */
    public static final class Fault extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        private Fault(String cause) {
            super(cause);
        }
    }

    @Override
    public double reward(int step, int state, int action, int next) {
        throw new Fault(cause);
    }
}
