package org.bellvec.graph;

import java.util.function.IntPredicate;

/**
 * What a {@link ModelGraph} maximises. Entering a target or an avoided state ends the episode.
 *
 * @param sign 1, or −1 to minimise
 * @param discount 1 if there is none
 */
public record Objective(Goal goal, IntPredicate isTarget, IntPredicate isAvoided, double sign, double discount) {
    /** What the targets are for. */
    public enum Goal {
        /** The model's rewards count, and there are no targets. */
        REWARDS,
        /** The model's rewards count, and an episode that ends anywhere but in a target never ends. */
        REWARDS_UNTIL_TARGET,
        /** Entering a target pays 1, and nothing else pays. */
        REACH_TARGET
    }
}
