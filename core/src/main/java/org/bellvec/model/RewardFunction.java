package org.bellvec.model;

/** Rewards for a model's transitions. It may be called from several threads, and must give the same answer each time. */
@FunctionalInterface
public interface RewardFunction {
    /** The finite reward r(s,a,s′). A stationary model may pass any step. */
    double reward(int step, int state, int action, int next);
}
