package org.bellvec.solver.operator;

import java.util.concurrent.atomic.LongAdder;
import org.bellvec.backup.PolicyMatrix;
import org.bellvec.backup.PolicyRows;
import org.bellvec.runtime.Cost;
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
        backup = new FixedBackup(bellman, rows.operator(), rows.slots()).following(this, rows.rewards());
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

    /** The cost of a sweep. A copy's cells are read through an index, though mostly from nearby. */
    public double sweepWork() {
        PolicyMatrix matrix = followed.rows.matrix();
        double patterned = 1 - bellman.operator(0).layout().gatherShare();
        return Math.ceil(bellman.policySweepWork() * (1 + (matrix == null ? 0 : 2 * matrix.sweptShare() * patterned)));
    }

    /** Whether {@link #matrix} can be expected to give one. */
    public boolean hasMatrix() {
        PolicyMatrix matrix = followed.rows.matrix();
        return matrix != null && matrix.fits();
    }

    /** The rows of the greedy slots as they are now, and if asked their rough form too. Null if they do not fit. */
    public @Nullable PolicyMatrix matrix(boolean rough) {
        PolicyMatrix matrix = followed.rows.matrix();
        if (matrix == null) {
            return null;
        }
        if (rough) {
            matrix.keepRough();
        }
        LongAdder read = new LongAdder();
        bellman.team().run(followed.rows.operator().blocks(), (block, _) -> {
            followed.follow(block, greedy);
            read.add(matrix.load(block));
        });
        if (!matrix.fits()) {
            return null;
        }
        bellman.charge(3 * Cost.INDEXED * read.doubleValue());
        return matrix;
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
