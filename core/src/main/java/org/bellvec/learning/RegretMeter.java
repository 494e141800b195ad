package org.bellvec.learning;

import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.jspecify.annotations.Nullable;

/** Regret from a model's true values: all at the start of an episode if it is exact, or gap by gap. */
final class RegretMeter {
    private final Model model;
    private final RunOptions options;
    private final Solution optimum;
    private final double sign;
    private final @Nullable PlayedValue played;

    RegretMeter(Model model, Task task) {
        this.model = model;
        options = task.options();
        optimum = Verdict.solve(model, task.criterion(), options);
        sign = task.minimizes() ? -1 : 1;
        played = options.regret() == RunOptions.Regret.EXACT ? new PlayedValue(model, task) : null;
    }

    double ofPolicy(int start, Policy policy) {
        return played == null ? 0 : loss(optimum.value(start), played.from(start, policy));
    }

    double ofAction(int step, int state, int action) {
        if (played != null || action == optimum.policy().action(step, state)) {
            return 0;
        }
        return loss(optimum.value(step, state), optimum.q(step, state, action));
    }

    /** A difference within the rounding error is a tie, so that an optimal policy adds exactly nothing. */
    private double loss(double best, double actual) {
        double loss = sign * (best - actual);
        return loss > 2 * optimum.errorBound() ? loss : 0;
    }

    Verdict judge(Policy policy) {
        return Verdict.of(model, optimum, policy, options);
    }
}
