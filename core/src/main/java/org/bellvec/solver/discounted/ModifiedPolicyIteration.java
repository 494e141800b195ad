package org.bellvec.solver.discounted;

import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.Iterate;

/**
 * Modified policy iteration (Puterman and Shin 1978): sweep under the greedy policy until that has gained two digits, or a fixed
 * number has run.
 */
public final class ModifiedPolicyIteration extends ValueIteration {
    private static final int MOST_SWEEPS = 20;
    private static final double REDUCTION = 0.01;

    private final GreedyPolicy policy;

    public ModifiedPolicyIteration(Bellman bellman, Iterate iterate, Tolerance tolerance) {
        super(bellman, iterate, tolerance);
        policy = bellman.following(greedy);
    }

    @Override
    public String name() {
        return "modified policy iteration";
    }

    @Override
    public void accelerate() {
        double span = bound().span();
        double target = Math.max(bound().targetSpan(tolerance), REDUCTION * span);
        policy.update();
        for (int sweep = 0;
                sweep < MOST_SWEEPS && span > target && !bellman.resources().interrupted();
                sweep++) {
            span = policy.backup().facts().span(iterate.sweep(policy.backup()));
        }
    }
}
