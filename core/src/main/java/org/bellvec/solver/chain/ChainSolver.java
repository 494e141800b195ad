package org.bellvec.solver.chain;

import org.bellvec.numeric.Reals;

/** Solves a {@link Chain}'s equations. */
interface ChainSolver {
    /** Replaces the values, which may serve as a first guess. Returns false if it could not. */
    boolean solve(Reals rewards, Reals values);
}
