package org.bellvec.backup;

import java.util.random.RandomGenerator;
import org.bellvec.model.Outcome;

/** A model whose transitions pay the means of rewards that it can also draw. Find it with {@code unwrap}. */
public interface RandomRewards {
    /** Draws a step's next state and reward together. It serves one thread. */
    @FunctionalInterface
    interface Sampler {
        void sample(int step, int state, int action, RandomGenerator random, Outcome outcome);
    }

    /** No drawn reward is further than this from its pair's mean. */
    double rewardSpread();

    Sampler newSampler();
}
