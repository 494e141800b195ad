package org.bellvec.tabular;

import java.util.function.Supplier;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.planning.Status;

/** Finishes a solve whose partial result would be of no use, and leaves the interrupt for the caller to see. */
public final class Uninterrupted {
    private Uninterrupted() {}

    /** On the calling thread alone, for an agent, or for a call that takes no options. */
    public static Solution solve(Model model, Criterion criterion, Kernels kernels) {
        return solve(() -> Planner.solve(
                model, criterion, SolveOptions.defaults().withThreads(1).withKernels(kernels)));
    }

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
