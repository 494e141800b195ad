package org.bellvec.builder;

import java.util.Arrays;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;

/**
 * Builds a stationary model from dense arrays, indexed {@code probabilities[state][action][next]}.
 *
 * <p>States may have different numbers of actions, and one with an empty array is terminal. A reward r(s,a) of −∞ marks
 * an action as unavailable, and its row is then not read. Faults throw {@link IllegalArgumentException}. It costs O(S²A), and copies what it reads. Thread-safe.
 */
public final class ModelArrays {
    private ModelArrays() {}

    /** A model with the rewards r(s). */
    public static Model of(double[][][] probabilities, double[] rewards) {
        requireLength("rewards", rewards.length, probabilities.length);
        double[][] byAction = new double[rewards.length][];
        for (int state = 0; state < rewards.length; state++) {
            if (probabilities[state].length == 0 && rewards[state] != 0) {
                throw new IllegalArgumentException(
                        "State " + state + " has a reward but no actions, and a terminal state earns nothing");
            }
            byAction[state] = new double[probabilities[state].length];
            Arrays.fill(byAction[state], rewards[state]);
        }
        return of(probabilities, byAction);
    }

    /** A model with the rewards r(s,a). */
    public static Model of(double[][][] probabilities, double[][] rewards) {
        ModelBuilder builder = builder(probabilities, rewards.length);
        for (int state = 0; state < rewards.length; state++) {
            requireLength("rewards[" + state + "]", rewards[state].length, probabilities[state].length);
            boolean any = false;
            for (int action = 0; action < rewards[state].length; action++) {
                if (rewards[state][action] != Double.NEGATIVE_INFINITY) {
                    any = true;
                    builder.actionReward(state, action, rewards[state][action]);
                    double[] row = row(probabilities, state, action);
                    for (int next = 0; next < row.length; next++) {
                        builder.transition(state, action, next, row[next]);
                    }
                }
            }
            if (!any && rewards[state].length > 0) {
                throw new InvalidModelException(
                        "State '" + state
                                + "': every action has the reward -Infinity. For a terminal state, give no actions",
                        0,
                        state,
                        -1);
            }
        }
        return builder.build();
    }

    /** A model with the rewards r(s,a,s′). */
    public static Model of(double[][][] probabilities, double[][][] rewards) {
        ModelBuilder builder = builder(probabilities, rewards.length);
        for (int state = 0; state < rewards.length; state++) {
            requireLength("rewards[" + state + "]", rewards[state].length, probabilities[state].length);
            for (int action = 0; action < rewards[state].length; action++) {
                double[] row = row(probabilities, state, action);
                requireLength("rewards[" + state + "][" + action + "]", rewards[state][action].length, row.length);
                for (int next = 0; next < row.length; next++) {
                    builder.transition(state, action, next, row[next], rewards[state][action][next]);
                }
            }
        }
        return builder.build();
    }

    private static ModelBuilder builder(double[][][] probabilities, int rewardStates) {
        requireLength("rewards", rewardStates, probabilities.length);
        int actions = 1;
        for (double[][] state : probabilities) {
            actions = Math.max(actions, state.length);
        }
        return ModelBuilder.streaming(probabilities.length, actions);
    }

    private static double[] row(double[][][] probabilities, int state, int action) {
        double[] row = probabilities[state][action];
        requireLength("probabilities[" + state + "][" + action + "]", row.length, probabilities.length);
        return row;
    }

    private static void requireLength(String array, int length, int expected) {
        if (length != expected) {
            throw new IllegalArgumentException(array + " has length " + length + ", not " + expected
                    + ". The order of the axes is state, action, next state");
        }
    }
}
