package org.bellvec.learning;

import java.util.concurrent.CancellationException;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.Status;
import org.bellvec.tabular.Uninterrupted;

/** A learned policy's true values beside the optimal ones. */
record Verdict(Solution optimum, Solution learned) {
    static Verdict of(Model model, Solution optimum, Policy policy, RunOptions options) {
        return new Verdict(
                optimum,
                Uninterrupted.ifSmall(
                        model,
                        optimum.criterion(),
                        () -> Planner.evaluate(model, optimum.criterion(), policy, options.solving())));
    }

    /** The optimal values, which regret needs in full. */
    static Solution solve(Model model, Criterion criterion, RunOptions options) {
        Solution optimum = Planner.solve(model, criterion, options.solving().withProgress(options.progress()));
        if (optimum.status() == Status.INTERRUPTED) {
            throw new CancellationException("Interrupted while solving the model");
        }
        return optimum;
    }

    /** A difference that the two solves cannot prove is none. It is NaN if the evaluation was interrupted. */
    double suboptimality() {
        if (learned.status() == Status.INTERRUPTED) {
            return Double.NaN;
        }
        double loss = (optimum.criterion().minimizes() ? -1 : 1) * (optimum.value() - learned.value());
        return loss > optimum.errorBound() + learned.errorBound() ? loss : 0;
    }
}
