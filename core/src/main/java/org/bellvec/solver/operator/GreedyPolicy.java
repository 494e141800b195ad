package org.bellvec.solver.operator;

import org.bellvec.backup.PolicyRows;
import org.bellvec.packed.Stage;
import org.bellvec.runtime.Team;
import org.jspecify.annotations.Nullable;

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

    /** Sweeps the blocks where the greedy slots differ from this policy's, if they are few. See {@link LocalSweeps}. */
    public boolean improveLocally(Iterate iterate, double drift, double change) {
        return bellman.operator(0) instanceof Stage
                && LocalSweeps.run(bellman, followed.slots, greedy, iterate, drift, change);
    }

    /** Null where it would not pay. It is asked for before the first sweep. */
    public @Nullable NeumannSeries newSeries() {
        return NeumannSeries.mayPay(bellman) && followed.rows.startQuantizing()
                ? new NeumannSeries(bellman, followed.rows)
                : null;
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
