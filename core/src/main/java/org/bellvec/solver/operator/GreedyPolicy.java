package org.bellvec.solver.operator;

import org.bellvec.backup.PolicyRows;
import org.bellvec.runtime.Team;

/** The latest greedy policy, readied for sweeps of its own. */
public final class GreedyPolicy {
    private final Bellman bellman;
    private final FollowedRows followed;
    private final int[] greedy;
    private final Team.Task followBlock;
    private final FixedBackup backup;

    GreedyPolicy(Bellman bellman, FollowedRows followed, int[] greedy) {
        this.bellman = bellman;
        this.followed = followed;
        this.greedy = greedy;
        followBlock = (block, _) -> followed.follow(block, greedy);
        PolicyRows rows = followed.rows;
        backup = new FixedBackup(bellman, rows.operator(), rows.slots()).withRewards(rows.rewards());
    }

    /** Takes the greedy slots as they are now, and returns the share of states in which they have changed. */
    public double update() {
        bellman.team().run(followed.rows.operator().blocks(), followBlock);
        return (double) followed.takeChanges() / bellman.states();
    }

    /** The slots that the latest optimal sweep left. */
    public int[] greedy() {
        return greedy;
    }

    /** The slots as of the latest {@link #update}. */
    public int[] followed() {
        return followed.slots;
    }

    public PolicyRows rows() {
        return followed.rows;
    }

    /** Whether its rows lie among those of the other actions, so that a sweep of them reads most of the model. */
    public boolean isScattered() {
        return followed.rows instanceof PolicyRows.InPlace
                && ActionElimination.mayPay(bellman)
                && bellman.operator(0).layout().gatherShare() > 0.5;
    }

    public FixedBackup backup() {
        return backup;
    }

    /** Switches a policy only where the gain passes the margin: on ties, rounding noise would make it cycle. */
    public static boolean improve(
            int[] policy, double[] policyValues, int[] greedy, double[] greedyValues, double margin) {
        boolean changed = false;
        for (int state = 0; state < policy.length; state++) {
            if (greedyValues[state] > policyValues[state] + margin) {
                policy[state] = greedy[state];
                changed = true;
            }
        }
        return changed;
    }
}
