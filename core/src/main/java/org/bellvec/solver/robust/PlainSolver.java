package org.bellvec.solver.robust;

import org.bellvec.model.Model;

/** The ordinary planner, for the model that is left once nature's distributions are fixed. */
@FunctionalInterface
public interface PlainSolver {
    /** The model's discounted values, which the solver starts to seek from these. */
    double[] solve(Model model, double[] start, double tolerance);
}
