package org.bellvec.solver.discounted;

import org.bellvec.solver.chain.iterative.PartialEvaluation;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;

/** Modified policy iteration (Puterman and Shin 1978): between two sweeps over all actions, sweep under the greedy policy. */
public final class ModifiedPolicyIteration extends ValueIteration {
    private final PartialEvaluation evaluation;

    public ModifiedPolicyIteration(Bellman bellman, Iterate iterate, Tolerance tolerance) {
        super(bellman, iterate, tolerance);
        evaluation = new PartialEvaluation(bellman, greedy).bySweepsAlone();
    }

    @Override
    public String name() {
        return "modified policy iteration";
    }

    @Override
    public void accelerate() {
        evaluation.run(iterate, bound().span(), bound().targetSpan(tolerance));
    }
}
