package org.bellvec.model;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;

/**
 * A world with numbered states that can be reset and stepped: all that an exploring agent needs. Implement it for your
 * own system. Each state has its own subset of the actions, and reaching one with none ends the episode. A run calls it from one thread, and a study makes one for each run, so it may keep state.
 */
public interface Environment {
    /** The number of states. */
    int states();

    /** The number of distinct actions, over all states. */
    int actions();

    /** The rewards that can occur. Agents scale their bonuses by it, and runners hold the environment to it. */
    RewardRange rewardRange();

    /** Starts an episode and returns its first state. Draw only from {@code random}, and runs will repeat. */
    int reset(RandomGenerator random);

    /** Takes an action in {@code state}, which is where the last call left the episode, and fills in the outcome. */
    void step(int step, int state, int action, RandomGenerator random, Outcome outcome);

    /**
     * Whether the last step cut the episode short, as a time limit does. That is no ending: agents still count on what would have
     * followed. By default, only the horizon cuts.
     */
    default boolean truncated() {
        return false;
    }

    /** How many steps a world that differs by step covers. By default it is empty: the step makes no difference. */
    default OptionalInt steps() {
        return OptionalInt.empty();
    }

    /** How many actions the state has. By default, all. */
    default int actionCount(int step, int state) {
        return actions();
    }

    /** One of the state's actions. They ascend as {@code index} runs from 0 to {@code actionCount − 1}. */
    default int action(int step, int state, int index) {
        return index;
    }

    /** The index at which {@link #action} gives this action, or a negative number if the state lacks it. */
    default int indexOfAction(int step, int state, int action) {
        int low = 0;
        int high = actionCount(step, state) - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int found = action(step, state, middle);
            if (found == action) {
                return middle;
            }
            if (found < action) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    /** This world as the given type, looking through views such as {@link Model#withStart}. */
    default <T> Optional<T> unwrap(Class<T> type) {
        return type.isInstance(this) ? Optional.of(type.cast(this)) : Optional.empty();
    }
}
