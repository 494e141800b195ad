package org.bellvec.solver.robust;

import org.bellvec.model.Model;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.verify.Witness;

/** The ordinary planner, for the reachability problems that are left once one player's choices are fixed. */
@FunctionalInterface
public interface ReachSolver {
    /** Maximises sign × the probability of reaching the target. The solution has each state's action in place of a pair. */
    Reply solve(Model model, int target, double sign, double tolerance);

    /**
     * What the planner found.
     *
     * @param witness claims nothing unless the checker is to see it
     */
    record Reply(GraphSolution solution, Witness witness) {}
}
