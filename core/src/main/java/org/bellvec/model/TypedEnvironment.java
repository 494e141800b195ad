package org.bellvec.model;

import java.util.random.RandomGenerator;

/**
 * An {@link Environment} whose states are objects of your own, such as points in a continuous space. Agents may keep a
 * state, so it must not change once it is returned.
 *
 * @param <S> the type of the states
 */
public interface TypedEnvironment<S> {
    /**
     * What one step gave.
     *
     * @param <S> the type of the states
     * @param next the next state
     * @param reward the reward that was paid
     * @param done whether the episode really ends here. The horizon's cut is no such end.
     */
    record Step<S>(S next, double reward, boolean done) {}

    /** The number of distinct actions, over all states. */
    int actions();

    /** The rewards that can occur. */
    RewardRange rewardRange();

    /** Starts an episode and returns its first state. Draw only from {@code random}, and runs will repeat. */
    S reset(RandomGenerator random);

    /** Takes an action in {@code state}, which is where the last call left the episode. */
    Step<S> step(int step, S state, int action, RandomGenerator random);

    /**
     * Whether the last step cut the episode short, as a time limit does. That is no ending: agents still count on what would have
     * followed. By default, only the horizon cuts.
     */
    default boolean truncated() {
        return false;
    }

    /** Whether the state has the action. By default it has all. Until the episode is done, it must have one. */
    default boolean allows(int step, S state, int action) {
        return true;
    }
}
