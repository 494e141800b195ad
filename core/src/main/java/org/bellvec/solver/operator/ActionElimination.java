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

/**
 * Optimal sweeps with action elimination (MacQueen 1967, Hastings and van Nunen 1977). A block is backed up under the actions that
 * last won, and then only the rivals that could have caught up are read. When the values change by Δ, no action gains more than
 * γ·span(Δ) on another. On a model that mixes quickly the span soon vanishes, and a sweep then reads one row a state.
 */
final class ActionElimination extends ForwardingOperator {
    private static final String NAME = "action elimination";

    /** The lanes of a slice share their cache lines, so skipping pays there only among many actions, and where it saves most of them. */
    private static final int MANY_ACTIONS = 16;

    private static final int RARITY = 4;

    private final Bellman bellman;
    private final FollowedRows followed;
    private final Sweep leaders;
    private final Margins margins;
    private final double[] previous;
    private final long mostRivals;
    private boolean challenges;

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

    /** Asked once for each optimal sweep. */
    boolean takesNextSweep() {
        return --pause < 0;
    }

    /** Runs an optimal sweep that has been aimed. */
    Change sweep(Sweep sweep) {
        challenges = !sweep.fromZero();
        if (challenges) {
            advanceTo(sweep.values());
            leaders.aim(Sweep.Mode.FIXED, sweep.values(), sweep.out(), followed.rows.slots());
            sweep.skipBy(margins);
        }
        Change change = bellman.sweep(this, sweep, bellman.policySweepWork());
        double rivals = (double) margins.rivalsRead() / bellman.states();
        bellman.resources().meter().run(NAME, () -> bellman.charge(Math.ceil(rivals * bellman.policySweepWork())));
        if (margins.rivalsRead() > mostRivals) {
            pause = nextPause;
            nextPause *= 4;
        }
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
