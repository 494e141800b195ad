package org.bellvec.planning;

import org.bellvec.model.Policy;

/**
 * Finite-horizon policy iteration. Each improvement makes one more step optimal, counting from the last, so at most H
 * are needed. An iteration is an evaluation, which makes H + 1 at most.
 */
final class FinitePolicyIteration {
    private FinitePolicyIteration() {}

    static Solution solve(Problem problem) {
        int horizon = problem.horizon();
        problem.requireVectors(2.0 * horizon + 5);
        int[][] policy = initialSlots(problem);
        for (long iterations = 1; ; iterations++) {
            BackwardPass pass = new BackwardPass(problem, true);
            OptimalityGap gap = new OptimalityGap(problem, pass);
            int[][] improved = new int[horizon][];
            boolean changed = false;
            for (int step = horizon - 1; step >= 0; step--) {
                gap.backUp(PolicyBackup.of(problem, step, policy[step]));
                improved[step] = policy[step].clone();
                changed |= gap.improve(improved[step]);
            }
            problem.options.progress().onProgress("Solving", (double) iterations / (horizon + 1.0));
            double bound = gap.bound() + pass.errorBound();
            boolean settled = !changed || iterations > horizon;
            if (settled || iterations >= problem.options.maxIterations(Long.MAX_VALUE) || Problem.interrupted()) {
                Status status = pass.statusOf(bound);
                if (!settled && status != Status.CONVERGED) {
                    status = Problem.interrupted() ? Status.INTERRUPTED : Status.ITERATION_LIMIT;
                }
                Proof proof = new Proof(Method.POLICY_ITERATION, status, iterations, bound, bound);
                return new Solution(problem, pass.result(), toPolicy(problem, policy), proof);
            }
            policy = improved;
        }
    }

    private static int[][] initialSlots(Problem problem) {
        Policy initial = problem.options.initialPolicy();
        if (initial != null) {
            problem.requireFits(initial);
        }
        int[][] slots = new int[problem.horizon()][];
        for (int step = 0; step < slots.length; step++) {
            slots[step] = initial == null
                    ? BackwardInduction.firstSlots(problem, step)
                    : PolicyBackup.slotsOf(problem, step, initial);
        }
        return slots;
    }

    private static Policy toPolicy(Problem problem, int[][] slots) {
        int[][] actions = new int[problem.options.firstStepOnly() ? 1 : slots.length][];
        for (int step = 0; step < actions.length; step++) {
            actions[step] = problem.toActions(step, slots[step]);
        }
        return new ActionTable(problem.states(), actions);
    }
}
