package org.bellvec.solver.chain.shortcut;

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

    private final SlowModel model;
    private boolean used;

    public Wavefront(SlowModel model) {
        this.model = model;
    }

    @Override
    public double cost() {
        Bellman bellman = model.bellman;
        long bytes = (long) BYTES_PER_STATE * bellman.states()
                + 8 * bellman.operator(0).work();
        return model.costIf(!used && model.suitsPlainRows() && bytes <= bellman.spareBytes());
    }

    @Override
    public Outcome solve(Budget budget) {
        used = true;
        if (!model.hasGoal()) {
            return Outcome.FAILED;
        }
        FlowOrder order = model.order();
        if (!order.isDeep()) {
            return Outcome.FAILED;
        }
        model.moveBelowFixedPoint();
        new MovingWindow(model.bellman, order.states(), order.levelEnds())
                .run(model.iterate.values(), model.settledChange(), budget);
        return Outcome.DONE;
    }
}
