package org.bellvec.solver.discounted;

import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.chain.iterative.SweptChain;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/** Discounted policy iteration (Howard 1960): evaluate the policy, improve it, and stop when it is stable. */
public final class PolicyIteration implements DiscountedMethod {
    private final ValueIteration improvement;
    private final Iterate iterate;
    private final Tolerance tolerance;
    private final int[] policy;
    private final PolicyBackup backup;
    private final GreedyPolicy rows;
    private final SweptChain chain;
    private final double[] underPolicy;
    private boolean hasPolicy;
    private @Nullable Proof latest;

    public PolicyIteration(Bellman bellman, Iterate iterate, Tolerance tolerance) {
        this.iterate = iterate;
        this.tolerance = tolerance;
        improvement = new ValueIteration(bellman, iterate, tolerance);
        policy = bellman.newSlots();
        backup = bellman.under(0, policy);
        rows = bellman.following(policy);
        chain = new SweptChain(bellman, rows.backup());
        underPolicy = bellman.newValues();
    }

    @Override
    public String name() {
        return "policy iteration";
    }

    /** The sweep that proves the bound also finds the actions that the next step improves by. */
    @Override
    public Proof step() {
        if (latest == null) {
            latest = improvement.step();
            return latest;
        }
        boolean stable = !improve();
        rows.update();
        boolean evaluated = chain.converge(iterate, improvement.bound().targetSpan(tolerance));
        Proof proof = improvement.step();
        // The same policy can still gain a better bound, where the last one was mostly the rounding of a poor start.
        boolean last = proof.last() || (stable && evaluated && proof.error() >= latest.error());
        latest = new Proof(proof.error(), proof.magnitude(), last);
        return latest;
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
