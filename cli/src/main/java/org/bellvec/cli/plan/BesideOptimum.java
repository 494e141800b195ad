package org.bellvec.cli.plan;

import java.nio.file.Path;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Simulation;
import org.bellvec.planning.SimulationOptions;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;

/** Puts the optimum beside a rule of thumb that the model states. */
final class BesideOptimum {
    private BesideOptimum() {}

    /** A named reward is only measured, so nobody seeks its optimum. */
    static boolean isWanted(Model model, Path policy) {
        return model.policyNames().contains(policy.toString())
                && model.rewardName().isEmpty();
    }

    static void describe(Solution rule, Solution best, Report report) {
        double loss = rule.value() == best.value() ? 0 : Math.abs(best.value() - rule.value());
        double error = Math.nextUp(rule.errorBound() + best.errorBound());
        report.field("optimum", best.value())
                .field("startLoss", loss)
                .field("startLossErrorBound", error)
                .line("Optimum", Words.value(best.value()))
                .line("Loss", Words.value(loss) + " at the start, to within " + Words.bound(error));
    }

    /** Plays the best policy from the same seed. A solve knows nothing of where a total or a reach is cut. */
    static void simulate(
            Model model,
            Criterion criterion,
            SolveOptions solving,
            SimulationOptions playing,
            boolean cutMatters,
            Report report) {
        if (cutMatters) {
            report.remark(
                    "the optimum is not shown, since it is for episodes that are never cut. Use --average, or a discount");
            return;
        }
        Solution best;
        try {
            best = Planner.solve(model, criterion, solving);
        } catch (IllegalArgumentException undefined) {
            report.remark("there is no optimum to compare with. " + undefined.getMessage());
            return;
        }
        if (!best.converged() || !Double.isFinite(best.value())) {
            report.remark("there is no optimum to compare with, since the best value is infinite or not proven");
            return;
        }
        Simulation played = Simulation.run(model, criterion, best.policy(), playing);
        report.field("optimumMean", played.mean())
                .field("optimumStandardDeviation", played.standardDeviation())
                .line(
                        "Optimum",
                        "a mean of " + Words.brief(played.mean()) + " ± " + Words.rough(played.margin())
                                + " and a standard deviation of " + Words.brief(played.standardDeviation())
                                + ", from the same seed");
    }
}
