package org.bellvec.model;

import java.util.random.RandomGenerator;

/** An environment that can be sampled at any step, state and action, and not only where the episode is. */
public interface Simulator extends Environment {
    /** Draws one outcome, independently of all earlier calls. */
    void sample(int step, int state, int action, RandomGenerator random, Outcome outcome);

    @Override
    default void step(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        sample(step, state, action, random, outcome);
    }
}
