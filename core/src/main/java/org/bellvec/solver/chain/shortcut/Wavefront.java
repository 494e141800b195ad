package org.bellvec.solver.chain.shortcut;

import org.bellvec.model.Model;
import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;

/**
 * Gauss–Seidel on a window that moves outwards from where episodes end. Each pass takes in one more band of states, and a band
 * leaves when its values have settled. Where moves mostly lead inwards, a state is backed up a few dozen times, in cache, however
 * far out it lies; whole sweeps would need one for each step of the longest path. It proves nothing.
 */
public final class Wavefront implements ChainSolver {
    /** The order, and the graph that it is found from. */
    private static final int BYTES_PER_STATE = 48;

    /** It costs about a hundred sweeps, and does not always help. */
    private static final int SWEEPS = 200;

    /** Values cross a smaller model within a few policies. */
    private static final int FEWEST_STATES = 1 << 14;

    private final SlowModel model;
    private final Bellman bellman;
    private boolean used;

    public Wavefront(SlowModel model) {
        this.model = model;
        bellman = model.bellman;
    }

    @Override
    public double cost() {
        long bytes = (long) BYTES_PER_STATE * bellman.states()
                + 8 * bellman.operator(0).work();
        boolean applies =
                !used && bellman.states() >= FEWEST_STATES && PlainRows.suit(bellman) && bytes <= bellman.spareBytes();
        return applies ? model.sweeps(SWEEPS) : Double.POSITIVE_INFINITY;
    }

    @Override
    public Outcome solve(Budget budget) {
        used = true;
        double[] values = model.iterate.values();
        int best = bellman.bestState(values);
        if (!(model.canEnd() || isAbsorbing(best)) || !DepthProbe.mayBeDeep(bellman, model.canEnd() ? -1 : best)) {
            return Outcome.FAILED;
        }
        FlowOrder order = FlowOrder.of(bellman, best);
        if (!order.isDeep()) {
            return Outcome.FAILED;
        }
        // From below, a better value that one state finds in place is at once preferred by its neighbours.
        SpanBound bound = model.bound();
        bellman.shift(values, bound.shift() - bound.radius());
        new MovingWindow(bellman, order.states(), order.levelEnds())
                .run(values, Math.max(model.targetSpan() / 4, bound.noise() / 4), budget);
        return Outcome.DONE;
    }

    private boolean isAbsorbing(int state) {
        Model rows = bellman.model();
        boolean[] leaves = {false};
        for (int slot = 0; slot < rows.actionCount(0, state); slot++) {
            rows.forEachTransition(
                    0, state, rows.action(0, state, slot), (next, _, _, _) -> leaves[0] |= next != state);
        }
        return !leaves[0];
    }
}
