package org.bellvec.solver.discounted;

import org.bellvec.solver.chain.ChainSolvers;
import org.bellvec.solver.chain.iterative.PartialEvaluation;
import org.bellvec.solver.chain.shortcut.SlowModel;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;

/**
 * Inexact policy iteration (Gargiani, Liao-McPherson, Zanelli and Lygeros 2023), which is the automatic method. A sweep over all actions
 * improves the policy and proves a bound. The policy is then evaluated only as closely as it is settled, by the {@link ChainSolvers}.
 */
public final class InexactPolicyIteration extends ValueIteration {
    private final PartialEvaluation evaluation;
    private final SlowModel model;

    public InexactPolicyIteration(Bellman bellman, Iterate iterate, Tolerance tolerance) {
        super(bellman, iterate, tolerance);
        evaluation = new PartialEvaluation(bellman, greedy);
        model = new SlowModel(bellman, iterate, evaluation.policy(), tolerance);
    }

    @Override
    public String name() {
        return "inexact policy iteration";
    }

    @Override
    public void accelerate() {
        double span = bound().span();
        double target = bound().targetSpan(tolerance);
        if (model.takeShortcut(
                bound(), new SlowModel.Symptoms(evaluation.sweepsLeft(span, target), evaluation.wasExact(span)))) {
            evaluation.skip();
        } else {
            evaluation.run(iterate, span, target);
        }
    }
}
