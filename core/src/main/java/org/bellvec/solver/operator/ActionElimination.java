package org.bellvec.solver.operator;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import org.bellvec.backup.ForwardingOperator;
import org.bellvec.backup.Layout;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Margins;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;
import org.jspecify.annotations.Nullable;

/**
 * Optimal sweeps with action elimination (MacQueen 1967, Hastings and van Nunen 1977). A block is backed up under the actions that
 * last won, and then only the rivals that could have caught up are read. When the values change by Δ, no action gains more than
 * γ·span(Δ) on another. On a model that mixes quickly the span soon vanishes, and a sweep then reads one row a state.
 */
final class ActionElimination extends ForwardingOperator {
    private static final String NAME = "action elimination";

    /** The lanes of a slice share their cache lines, so skipping pays there only among many actions, and where it saves most of them. */
    private static final int MANY_ACTIONS = 16;

    private static final int RARITY = 6;
    /** One in so many blocks is tried first. */
    private static final int SAMPLE = 32;

    private final Bellman bellman;
    private final FollowedRows followed;
    private final Sweep leaders;
    private final Margins margins;
    private final double[] previous;
    private final long mostRivals;
    private boolean challenges;
    private boolean sampled;

    /** The plain sweeps that follow one which read too many rivals. */
    private long pause;

    private long nextPause = 24;

    ActionElimination(Bellman bellman, FollowedRows followed) {
        super(bellman.operator(0));
        this.bellman = bellman;
        this.followed = followed;
        leaders = bellman.newSweep();
        previous = bellman.newValues();
        margins = new Margins(previous.length);
        mostRivals = layout().rowShare() > 0.5
                ? Long.MAX_VALUE
                : bellman.model().summary().pairs() / RARITY;
        sampled = mostRivals == Long.MAX_VALUE;
    }

    /** Patterned slices cost too little to skip, and margins carry over only between sweeps of the same rows. */
    static boolean mayPay(Bellman bellman) {
        Layout layout = bellman.operator(0).layout();
        return bellman.resources().allows(NAME)
                && bellman.model().steps().isEmpty()
                && (layout.rowShare() > 0.5
                        || (layout.gatherShare() > 0.5
                                && bellman.model().summary().pairs() >= (long) MANY_ACTIONS * bellman.states()))
                && 2 * bellman.model().summary().pairs() > 3L * bellman.states();
    }

    /** Runs an optimal sweep that has been aimed. Null if it leaves that to a plain one. */
    @Nullable
    Change sweep(Sweep sweep) {
        if (--pause >= 0) {
            return null;
        }
        challenges = !sweep.fromZero();
        if (challenges) {
            advanceTo(sweep.values());
            leaders.aim(Sweep.Mode.FIXED, sweep.values(), sweep.out(), followed.rows.slots());
            sweep.skipBy(margins);
            if (!sampled && !paysOnSample(sweep)) {
                sweep.skipBy(null);
                rest();
                return null;
            }
        }
        long before = margins.rivalsRead();
        Change change = bellman.sweep(this, sweep, bellman.policySweepWork());
        if (chargeRivals(before) > mostRivals) {
            rest();
        }
        return change;
    }

    /** A short solve would not gain back a first sweep that reads most rivals one by one. */
    private boolean paysOnSample(Sweep sweep) {
        sampled = true;
        int count = Math.ceilDiv(blocks(), SAMPLE);
        bellman.team()
                .run(
                        count,
                        (i, worker) -> bellman.sweeper()
                                .backUp(this, (int) ((2L * i + 1) * blocks() / (2L * count)), sweep, worker));
        return (double) chargeRivals(0) * blocks() / count <= (double) mostRivals;
    }

    private long chargeRivals(long before) {
        long read = margins.rivalsRead() - before;
        bellman.resources()
                .meter()
                .run(
                        NAME,
                        () -> bellman.charge(Math.ceil((double) read / bellman.states() * bellman.policySweepWork())));
        return read;
    }

    private void rest() {
        pause = nextPause;
        nextPause *= 4;
    }

    private void advanceTo(double[] values) {
        RowFacts facts = facts();
        Change change = bellman.measure(previous, values);
        double leak = (2 * facts.sumError() + 16 * ROUNDOFF) * change.largestDelta();
        double highest = facts.canEnd() ? Math.max(0, change.highestValue()) : change.highestValue();
        double error = facts.relativeError() * (change.largestValue() + facts.largestReward()) + Double.MIN_NORMAL;
        margins.advance(bellman.discount() * facts.span(change) + leak, bellman.discount() * highest, error);
        System.arraycopy(values, 0, previous, 0, previous.length);
    }

    /** The new leaders are copied while the block is still in cache. */
    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        if (challenges) {
            followed.rows.operator().backUp(block, leaders, kernels, scratch);
            int first = firstState(block);
            System.arraycopy(followed.slots, first, sweep.slots(), first, firstState(block + 1) - first);
        }
        super.backUp(block, sweep, kernels, scratch);
        followed.follow(block, sweep.slots());
    }
}
