package org.bellvec.learning;

import java.util.Map;
import org.bellvec.model.Policy;

/**
 * Learns while it acts in a world with numbered states. Hand it to a {@link Runner}, or call {@link #startEpisode} and
 * then {@link #act} and {@link #observe} for each step yourself. Steps count from 0. Agents are not thread-safe.
 */
public interface Agent {
    /** Fixes the policy for an episode that starts in this state. */
    default void startEpisode(int state) {}

    /** Draws an action from {@link #policy}. */
    int act(int step, int state);

    /**
     * Learns from a step. The library's agents refuse an impossible one with {@link IllegalArgumentException}, and stay as
     * they were.
     *
     * @param done whether the episode really ended. It is false where only the horizon cuts it off.
     */
    void observe(int step, int state, int action, double reward, int next, boolean done);

    /**
     * What the agent plays in this episode, its own randomness included. Exact regret is worked out from it just after
     * {@link #startEpisode}. It is a view, which changes as the agent learns.
     */
    Policy policy();

    /** Figures about the run so far, by name, such as an acceptance rate. By default, none. */
    default Map<String, Double> diagnostics() {
        return Map.of();
    }
}
