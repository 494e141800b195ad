package org.bellvec.solver.chain.iterative;

import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;

/** Plain sweeps under the policy: the baseline that the other solvers must beat. */
public final class SuccessiveApproximation implements ChainSolver {
    /** The other solvers are asked again after so many. */
    static final int WINDOW = 4;

    private final SweptChain chain;

    public SuccessiveApproximation(SweptChain chain) {
        this.chain = chain;
    }

    @Override
    public double cost() {
        return chain.sweeps(WINDOW);
    }

    @Override
    public Outcome solve(Budget budget) {
        chain.sweep(WINDOW);
        return Outcome.DONE;
    }
}
