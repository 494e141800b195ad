package org.bellvec.solver.chain;

import org.bellvec.solver.driver.Budget;

/**
 * One way to bring values towards those of a policy. It is made for one chain, whose policy may change between calls. No bound of a solve
 * rests on it, so it may be as inexact as it likes. {@link ChainSolvers} lists them all.
 */
public interface ChainSolver {
    /** What a solver tells the {@link Ladder}. */
    enum Outcome {
        /** The later solvers have nothing to add. */
        DONE,
        /** The next solver goes on from what it has left. */
        PASSED,
        /** The same, and it is not tried again. */
        FAILED,
        /** No solver can help, as when the precision is too low. */
        HOPELESS
    }

    /** About the work that {@link #solve} would take now. It is infinite where the solver does not apply, and costs next to nothing to find. */
    double cost();

    /** Stops when the budget is spent. */
    Outcome solve(Budget budget);
}
