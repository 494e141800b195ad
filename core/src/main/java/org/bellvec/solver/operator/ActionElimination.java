package org.bellvec.solver.operator;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import org.bellvec.backup.ForwardingOperator;
import org.bellvec.backup.Layout;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Block;
import org.bellvec.simd.Change;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Margins;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;

/**
 * Optimal sweeps with action elimination (MacQueen 1967, Hastings and van Nunen 1977). A block is backed up under the actions that
 * last won, and then only the rivals that could have caught up are read. When the values change by Δ, no action gains more than
 * γ·span(Δ) on another. On a model that mixes quickly the span soon vanishes, and a sweep then reads one row a state.
 */
final class ActionElimination extends ForwardingOperator {
    private static final String NAME = "action elimination";
    private static final int LONGEST_PAUSE = 256;

    /** Of the widest span so far. */
    private static final double SETTLED = 0.2;

    private final Bellman bellman;
    private final FollowedRows followed;
    private final Sweep leaders;
    private final Margins margins;
    private final double[] previous;
    /** Whole groups are read faster than single lanes, so skipping must save three quarters. */
    private final long mostRivals;

    private boolean waits;
    private double widestSpan;
    private boolean challenges;

    /** Whether margins were known before this sweep. */
    private boolean recorded;

    private int pause;
    private int nextPause = 1;

    ActionElimination(Bellman bellman, FollowedRows followed) {
        super(bellman.operator(0));
        this.bellman = bellman;
        this.followed = followed;
        leaders = bellman.newSweep();
        previous = bellman.newValues();
        margins = new Margins(previous.length);
        long rivals = bellman.model().summary().pairs() - bellman.states();
        mostRivals = layout().rowShare() > 0.5 ? Long.MAX_VALUE : rivals / 4;
        // Lanes share their cache lines, so among few actions skipping pays only once the values have all but settled.
        waits = layout().rowShare() <= 0.5 && rivals < (long) Block.SLICE * bellman.states();
    }

    /** Patterned slices cost too little to skip, and margins carry over only between sweeps of the same rows. */
    static boolean mayPay(Bellman bellman) {
        Layout layout = bellman.operator(0).layout();
        return bellman.resources().allows(NAME)
                && bellman.model().steps().isEmpty()
                && layout.rowShare() + layout.gatherShare() > 0.5
                && 2 * bellman.model().summary().pairs() > 3L * bellman.states();
    }

    /** Runs an optimal sweep that has been aimed. */
    Change sweep(Sweep sweep) {
        if (waits) {
            Change change = bellman.sweep(bellman.operator(0), sweep, bellman.sweepWork());
            widestSpan = Math.max(widestSpan, facts().span(change));
            waits = facts().span(change) > SETTLED * widestSpan;
            return change;
        }
        if (pause > 0) {
            pause--;
            return bellman.sweep(bellman.operator(0), sweep, bellman.sweepWork());
        }
        challenges = !sweep.fromZero();
        if (challenges) {
            advanceTo(sweep.values());
            leaders.aim(Sweep.Mode.FIXED, sweep.values(), sweep.out(), followed.rows.slots());
            sweep.skipBy(margins);
        }
        Change change = bellman.sweep(this, sweep, bellman.policySweepWork());
        double rivals = (double) margins.rivalsRead() / bellman.states();
        bellman.resources().meter().run(NAME, () -> bellman.charge(Math.ceil(rivals * bellman.policySweepWork())));
        if (recorded && margins.rivalsRead() > mostRivals) {
            pause = nextPause - 1;
            nextPause = Math.min(2 * nextPause, LONGEST_PAUSE);
        } else {
            nextPause = 1;
        }
        recorded = challenges;
        return change;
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
