package org.bellvec.planning;

import org.jspecify.annotations.Nullable;

/** Discounted policy iteration: improve the policy where another action clearly wins, then evaluate it. */
final class PolicyIteration implements Accelerator {
    private final Problem problem;
    private final int[] greedy;
    private final int[] policy;
    private final PolicyBackup backup;
    private final PolicyEvaluator evaluator;
    private double @Nullable [] underPolicy;

    PolicyIteration(Problem problem, int[] greedy) {
        this.problem = problem;
        this.greedy = greedy;
        policy = problem.newSlots();
        backup = PolicyBackup.of(problem, 0, policy);
        evaluator = new PolicyEvaluator(problem, backup);
    }

    @Override
    public void advance(Iterate iterate, Certificate certificate) {
        if (underPolicy == null) {
            underPolicy = problem.newValues();
            System.arraycopy(greedy, 0, policy, 0, policy.length);
        } else {
            backup.apply(iterate.spare(), underPolicy);
            improve(policy, underPolicy, greedy, iterate.values(), 2 * certificate.noise());
        }
        evaluator.evaluate(iterate, certificate.targetSpan(problem.options));
    }

    /** Switches only where the gain passes the margin: on ties, rounding noise would make the policy cycle. */
    static boolean improve(int[] policy, double[] policyValues, int[] greedy, double[] greedyValues, double margin) {
        boolean changed = false;
        for (int state = 0; state < policy.length; state++) {
            if (greedyValues[state] > policyValues[state] + margin) {
                policy[state] = greedy[state];
                changed = true;
            }
        }
        return changed;
    }
}
