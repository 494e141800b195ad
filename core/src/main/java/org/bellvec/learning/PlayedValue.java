package org.bellvec.learning;

import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.tabular.Uninterrupted;
import org.jspecify.annotations.Nullable;

/**
 * The true value of each episode's policy. It is worked out again only if a choice that it rested on has changed.
 *
 * <p>A forward pass touches only the states that the policy reaches, which is far cheaper on a large sparse model. Once
 * such a pass costs more than sweeping all states on the kernels, sweeps take over for the rest of the run.
 */
final class PlayedValue {
    /** A kernel does several multiply-adds in the time that one outcome is visited. */
    private static final int KERNEL_ADVANTAGE = 4;

    /** What a step of a sweep costs however small the model is, in visits. */
    private static final int SWEEP_OVERHEAD = 2000;

    private final Model model;
    private final Task task;
    private final Decisions decisions;
    private @Nullable ForwardPass forward;
    private @Nullable Solution swept;
    private int knownStart = -1;
    private double knownValue;

    PlayedValue(Model model, Task task) {
        this.model = model;
        this.task = task;
        decisions = new Decisions(model);
        Operator operator = model.unwrap(OperatorSource.class)
                .map(source -> source.operator(0))
                .orElse(null);
        double budget = operator == null
                ? Double.POSITIVE_INFINITY
                : task.horizon() * ((double) operator.work() / KERNEL_ADVANTAGE + SWEEP_OVERHEAD);
        forward = new ForwardPass(model, task.horizon(), budget, decisions);
    }

    double from(int start, Policy policy) {
        if (forward != null) {
            if (start != knownStart || !decisions.agreeWith(policy)) {
                // An interrupt leaves no value known.
                knownStart = -1;
                knownValue = forward.value(start, policy);
                knownStart = start;
            }
            if (!Double.isNaN(knownValue)) {
                return knownValue;
            }
            forward = null;
        }
        if (swept == null || !decisions.agreeWith(policy)) {
            swept = null;
            decisions.recordAll(task.horizon(), policy);
            SolveOptions options = task.options().solving().withFirstStepOnly(true);
            swept = Uninterrupted.whole(Uninterrupted.ifSmall(
                    model, task.criterion(), () -> Planner.evaluate(model, task.criterion(), policy, options)));
        }
        return swept.value(start);
    }
}
