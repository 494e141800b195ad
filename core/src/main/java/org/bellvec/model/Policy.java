package org.bellvec.model;

import java.util.Arrays;
import java.util.OptionalInt;

/**
 * Chooses an action in each state, at steps counted from 0. A lambda such as {@code (step, state) -> 0} is a
 * deterministic policy. The policies that the library makes are immutable.
 */
@FunctionalInterface
public interface Policy {
    /** The action of a terminal state. */
    int NO_ACTION = -1;

    /** The action taken; for a random policy, the likeliest one. */
    int action(int step, int state);

    /** The probability of taking an action. A random policy overrides this and {@link #isDeterministic}. */
    default double probability(int step, int state, int action) {
        return action == action(step, state) ? 1 : 0;
    }

    /** Whether {@link #action} says all there is to say. */
    default boolean isDeterministic() {
        return true;
    }

    /** How many steps the policy covers; empty if it has no limit. An infinite criterion asks for step 0 alone. */
    default OptionalInt steps() {
        return OptionalInt.empty();
    }

    /** Takes {@code actions[state]} at every step. */
    static Policy of(int[] actions) {
        return new TablePolicy(new int[][] {actions.clone()}, true);
    }

    /** Takes {@code actions[step][state]}. */
    static Policy of(int[][] actions) {
        return new TablePolicy(Arrays.stream(actions).map(int[]::clone).toArray(int[][]::new), false);
    }

    /**
     * Takes each action with {@code probabilities[state][action]} at every step. A terminal state's row may be empty or
     * zero; any other must sum to within 1e-5 of 1, and is rescaled.
     */
    static Policy random(double[][] probabilities) {
        return new RandomPolicy(new double[][][] {probabilities}, true);
    }

    /** Takes each action with {@code probabilities[step][state][action]}. */
    static Policy random(double[][][] probabilities) {
        return new RandomPolicy(probabilities, false);
    }
}
