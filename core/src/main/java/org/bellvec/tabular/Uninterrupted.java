package org.bellvec.tabular;

import java.util.function.Supplier;
import org.bellvec.planning.Solution;
import org.bellvec.planning.Status;

/** Finishes a solve whose partial result would be of no use, and leaves the interrupt for the caller to see. */
public final class Uninterrupted {
    private Uninterrupted() {}

    public static Solution solve(Supplier<Solution> planner) {
        boolean interrupted = false;
        Solution solution;
        do {
            interrupted |= Thread.interrupted();
            solution = planner.get();
        } while (solution.status() == Status.INTERRUPTED);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return solution;
    }
}
