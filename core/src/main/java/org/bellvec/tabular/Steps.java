package org.bellvec.tabular;

import org.bellvec.model.Environment;
import org.bellvec.model.Model;
import org.bellvec.model.RewardRange;
import org.jspecify.annotations.Nullable;

/** Checks a step that a world gave. */
public final class Steps {
    private Steps() {}

    /** What is wrong with an outcome, or null. */
    public static @Nullable String fault(int states, RewardRange range, int next, double reward) {
        String state = stateFault(states, next);
        return state != null ? state : rewardFault(range, reward);
    }

    public static @Nullable String stateFault(int states, int state) {
        return state >= 0 && state < states ? null : "the state " + state + " is not from 0 to " + (states - 1);
    }

    public static @Nullable String rewardFault(RewardRange range, double reward) {
        return range.admits(reward) ? null : "the reward " + reward + " is outside the declared range " + range;
    }

    /** Whether nothing can follow: the step was an ending, or led to a state without actions. */
    public static boolean ends(Environment world, int step, int next, boolean done) {
        return done || (step + 1 < world.steps().orElse(Integer.MAX_VALUE) && world.actionCount(step + 1, next) == 0);
    }

    /** The slot of an action that an agent was told about, after checking the whole step. */
    public static int checkedSlot(
            Environment world, RewardRange range, int step, int state, int action, double reward, int next) {
        String fault = stateFault(world.states(), state);
        fault = fault != null ? fault : fault(world.states(), range, next, reward);
        int slot = fault == null ? world.indexOfAction(step, state, action) : -1;
        if (slot < 0) {
            throw new IllegalArgumentException(
                    "At step " + step + ", " + (fault != null ? fault : "state " + state + " has no action " + action));
        }
        return slot;
    }

    /** Refuses a horizon that the world does not cover, and costs that are not minimised. */
    public static void requireFits(Environment world, int horizon, boolean minimizes) {
        int steps = world.steps().orElse(Integer.MAX_VALUE);
        if (horizon > steps) {
            throw new IllegalArgumentException("The model differs by step, so it needs a horizon of at most " + steps);
        }
        if (world instanceof Model model && model.uniformRate().isPresent()) {
            throw new IllegalArgumentException("The model is in continuous time, and learners need one that has steps");
        }
        if (!minimizes && world instanceof Model model && model.holdsCosts()) {
            throw new IllegalArgumentException("The model holds costs, so they must be minimised");
        }
    }
}
