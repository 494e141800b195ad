package org.bellvec.solver.discounted;

import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.chain.iterative.SweptChain;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;

/** Discounted policy iteration (Howard 1960): evaluate the policy, improve it, and stop when it is stable. */
public final class PolicyIteration implements DiscountedMethod {
    private final ValueIteration improvement;
    private final Iterate iterate;
    private final Tolerance tolerance;
    private final int[] policy;
    private final PolicyBackup backup;
    private final SweptChain chain;
    private final double[] underPolicy;
    private boolean hasPolicy;

    public PolicyIteration(Bellman bellman, Iterate iterate, Tolerance tolerance) {
        this.iterate = iterate;
        this.tolerance = tolerance;
        improvement = new ValueIteration(bellman, iterate, tolerance);
        policy = bellman.newSlots();
        backup = bellman.under(0, policy);
        chain = new SweptChain(bellman, backup);
        underPolicy = bellman.newValues();
    }

    @Override
    public String name() {
        return "policy iteration";
    }

    @Override
    public Proof step() {
        boolean evaluated =
                hasPolicy && chain.converge(iterate, improvement.bound().targetSpan(tolerance));
        Proof proof = improvement.step();
        boolean stable = !improve();
        return new Proof(proof.error(), proof.magnitude(), proof.last() || (evaluated && stable));
    }

    /** Takes the greedy action wherever it clearly wins, and tells whether there was such a state. The first policy is the greedy one. */
    private boolean improve() {
        if (!hasPolicy) {
            hasPolicy = true;
            System.arraycopy(improvement.slots(), 0, policy, 0, policy.length);
            return true;
        }
        backup.apply(iterate.spare(), underPolicy);
        return GreedyPolicy.improve(
                policy,
                underPolicy,
                improvement.slots(),
                iterate.values(),
                2 * improvement.bound().noise());
    }

    @Override
    public SpanBound bound() {
        return improvement.bound();
    }

    @Override
    public int[] slots() {
        return improvement.slots();
    }
}
