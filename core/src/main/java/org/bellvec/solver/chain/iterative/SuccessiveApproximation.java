package org.bellvec.solver.chain.iterative;

import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;

/** Plain sweeps under the policy: the baseline that the other solvers must beat. */
public final class SuccessiveApproximation implements ChainSolver {

    private final SweptChain chain;

    public SuccessiveApproximation(SweptChain chain) {
        this.chain = chain;
    }

    @Override
    public double cost() {
        return chain.sweeps(SweptChain.WINDOW);
    }

    @Override
    public Outcome solve(Budget budget) {
        for (int sweep = 0; sweep < SweptChain.WINDOW && chain.wantsSweeps() && !budget.isSpent(); sweep++) {
            chain.sweep();
        }
        return Outcome.DONE;
    }
}
