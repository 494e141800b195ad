package org.bellvec.solver.discounted;

import org.bellvec.solver.chain.SuccessiveApproximation;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/** Discounted policy iteration (Howard 1960): improve the policy where another action clearly wins, then evaluate it. */
public final class PolicyIteration extends ValueIteration {
    private final int[] policy;
    private final PolicyBackup backup;
    private final SuccessiveApproximation evaluation;
    private double @Nullable [] underPolicy;

    public PolicyIteration(Bellman bellman, Iterate iterate, Tolerance tolerance) {
        super(bellman, iterate, tolerance);
        policy = bellman.newSlots();
        backup = bellman.under(0, policy);
        evaluation = new SuccessiveApproximation(bellman, backup);
    }

    @Override
    public void accelerate() {
        if (underPolicy == null) {
            underPolicy = bellman.newValues();
            System.arraycopy(greedy, 0, policy, 0, policy.length);
        } else {
            backup.apply(iterate.spare(), underPolicy);
            GreedyPolicy.improve(policy, underPolicy, greedy, iterate.values(), 2 * bound().noise());
        }
        evaluation.evaluate(iterate, bound().targetSpan(tolerance));
    }
}
