package org.bellvec.solver.operator;

import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import org.bellvec.backup.PolicyMatrix;
import org.bellvec.backup.PolicyRows;
import org.bellvec.packed.Stage;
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

    /**
     * Says that an {@link #update} will follow each optimal sweep from now on.
     * Packed rows are then copied while they are in cache, in the rough or the exact form.
     */
    public void expectUpdates(boolean rough) {
        followed.eager = bellman.operator(0) instanceof Stage;
        PolicyMatrix matrix = followed.rows.matrix();
        if (matrix != null) {
            matrix.expect(rough);
        }
    }

    /** The slots that the latest optimal sweep left. */
    public int[] greedy() {
        return greedy;
    }

    /** Whether a block's slots have changed since the latest {@link #update}. */
    public boolean hasChanged(int block) {
        int from = followed.rows.operator().firstState(block);
        int to = followed.rows.operator().firstState(block + 1);
        return followed.changes[block] > 0 || !Arrays.equals(followed.slots, from, to, greedy, from, to);
    }

    /** The cost of a sweep. A copy's cells are read through an index, though mostly from nearby. */
    public double sweepWork() {
        double patterned = 1 - bellman.operator(0).layout().gatherShare();
        return Math.ceil(bellman.policySweepWork() * (1 + 2 * sweptShare() * patterned));
    }

    /** Whether rough rows are faster than a sweep. Patterned ones under a regular policy are read faster as they are. */
    public boolean roughPays() {
        PolicyMatrix matrix = followed.rows.matrix();
        return matrix != null && matrix.roughShare() > 0.5;
    }

    /** Whether {@link #matrix} can be expected to give one. */
    public boolean hasMatrix() {
        PolicyMatrix matrix = followed.rows.matrix();
        return matrix != null && matrix.fits();
    }

    /** The rows of the greedy slots as they are now, in their exact or their rough form. Null if they do not fit. */
    public @Nullable PolicyMatrix matrix(boolean rough) {
        PolicyMatrix matrix = followed.rows.matrix();
        if (matrix == null) {
            return null;
        }
        LongAdder read = new LongAdder();
        bellman.team().run(followed.rows.operator().blocks(), (block, _) -> {
            followed.follow(block, greedy);
            read.add(matrix.load(block, rough));
        });
        if (!matrix.fits()) {
            return null;
        }
        bellman.charge(3 * Cost.INDEXED * read.doubleValue());
        return matrix;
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

    /** The share of the blocks whose sweeps read a copy. */
    private double sweptShare() {
        PolicyMatrix matrix = followed.rows.matrix();
        return matrix == null ? 0 : matrix.sweptShare();
    }
}
