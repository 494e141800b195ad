package org.bellvec.learning;

import java.util.concurrent.CancellationException;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.planning.Status;

/** A learned policy's true values beside the optimal ones. */
record Verdict(Solution optimum, Solution learned) {
    static Verdict of(Model model, Solution optimum, Policy policy, RunOptions options) {
        return new Verdict(optimum, evaluate(model, optimum.criterion(), policy, options.solving()));
    }

    /** An interrupted run is still measured in full, so the flag is put aside meanwhile. */
    static Solution evaluate(Model model, Criterion criterion, Policy policy, SolveOptions options) {
        boolean interrupted = false;
        Solution solution;
        do {
            interrupted |= Thread.interrupted();
            solution = Planner.evaluate(model, criterion, policy, options);
        } while (solution.status() == Status.INTERRUPTED);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return solution;
    }

    /** The optimal values, which regret needs in full. */
    static Solution solve(Model model, Criterion criterion, RunOptions options) {
        Solution optimum = Planner.solve(model, criterion, options.solving().withProgress(options.progress()));
        if (optimum.status() == Status.INTERRUPTED) {
            throw new CancellationException("Interrupted while solving the model");
        }
        return optimum;
    }

    double suboptimality() {
        return Math.max(0, (optimum.criterion().minimizes() ? -1 : 1) * (optimum.value() - learned.value()));
    }
}
