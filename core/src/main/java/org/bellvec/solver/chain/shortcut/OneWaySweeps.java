package org.bellvec.solver.chain.shortcut;

import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.InPlaceSweeps;
import org.jspecify.annotations.Nullable;

/** Gauss–Seidel sweeps that start from the end of the states where the best value is. It proves nothing. */
public final class OneWaySweeps implements ChainSolver {
    /** What is still unsolved after this many is a slow chain, which a Krylov solve serves better. */
    private static final int MOST_ROUNDS = 256;

    private final SlowModel model;
    private final Bellman bellman;
    private @Nullable InPlaceSweeps sweeps;
    private int rounds;

    public OneWaySweeps(SlowModel model) {
        this.model = model;
        bellman = model.bellman;
    }

    @Override
    public double cost() {
        return model.costIf(sweeps == null
                && model.symptoms().stale()
                && model.canEnd()
                && bellman.operator(0).layout().sweepsInPlace());
    }

    @Override
    public Outcome solve(Budget budget) {
        if (sweeps == null) {
            boolean up = bellman.bestState(model.iterate.values()) < bellman.states() / 2;
            sweeps = new InPlaceSweeps(bellman, up ? InPlaceSweeps.Direction.UP : InPlaceSweeps.Direction.DOWN);
            model.moveBelowFixedPoint();
        }
        sweeps.run(model.iterate);
        return ++rounds < MOST_ROUNDS ? Outcome.CONTINUING : Outcome.DONE;
    }
}
