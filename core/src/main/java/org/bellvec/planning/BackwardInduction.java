package org.bellvec.planning;

import java.util.Arrays;
import org.bellvec.model.Policy;
import org.jspecify.annotations.Nullable;

/** Finite-horizon planning and evaluation by one backup a step. An iteration is a step. */
final class BackwardInduction {
    private final Problem problem;
    private final BackwardPass pass;
    private @Nullable Status earlyStop;
    private int firstStep;
    private long iterations;

    private BackwardInduction(Problem problem) {
        this.problem = problem;
        pass = new BackwardPass(problem, !problem.options.firstStepOnly());
        firstStep = pass.step();
    }

    static Solution solve(Problem problem) {
        BackwardInduction induction = new BackwardInduction(problem);
        BackwardPass pass = induction.pass;
        int[][] actions = new int[problem.options.firstStepOnly() ? 1 : problem.horizon()][];
        int[] dropped = problem.newSlots();
        Checkpointer checkpointer = new Checkpointer(problem);
        pass.resume(checkpointer);
        induction.firstStep = pass.step();
        while (induction.mayContinue()) {
            checkpointer.saveIfDue(pass.values(pass.step()), pass.step(), pass.error());
            int step = pass.step() - 1;
            int[] slots = step < actions.length ? problem.newSlots() : dropped;
            pass.backUp(Backup.optimal(problem, step, slots));
            if (step < actions.length) {
                actions[step] = problem.toActions(step, slots);
            }
        }
        if (pass.step() > 0) {
            checkpointer.save(pass.values(pass.step()), pass.step(), pass.error());
        }
        for (int step = Math.min(pass.step(), actions.length) - 1; step >= 0; step--) {
            boolean sameAsNext = step + 1 < Math.min(pass.step(), actions.length)
                    && problem.model.steps().isEmpty();
            actions[step] = sameAsNext ? actions[step + 1] : problem.toActions(step, firstSlots(problem, step));
        }
        induction.finish();
        // The policy's own values are within the same bound of those found.
        return induction.solution(new ActionTable(problem.states(), actions), 2 * pass.errorBound());
    }

    static Solution evaluate(Problem problem, Policy policy) {
        BackwardInduction induction = new BackwardInduction(problem);
        OptimalityGap gap = new OptimalityGap(problem, induction.pass);
        while (induction.mayContinue()) {
            gap.backUp(PolicyBackup.of(problem, induction.pass.step() - 1, policy));
        }
        induction.finish();
        double errorBound = induction.pass.errorBound();
        return induction.solution(policy, gap.bound() + (induction.earlyStop == null ? 1 : 2) * errorBound);
    }

    /** Each state's lowest action. */
    static int[] firstSlots(Problem problem, int step) {
        int[] slots = problem.newSlots();
        Arrays.setAll(slots, state -> state < problem.states() && problem.model.actionCount(step, state) > 0 ? 0 : -1);
        return slots;
    }

    private boolean mayContinue() {
        iterations = (long) firstStep - pass.step();
        problem.options.progress().onProgress("Solving", 1 - (double) pass.step() / problem.horizon());
        if (pass.step() == 0) {
            return false;
        }
        if (iterations >= problem.options.maxIterations(Long.MAX_VALUE)) {
            earlyStop = Status.ITERATION_LIMIT;
        } else if (Problem.interrupted()) {
            earlyStop = Status.INTERRUPTED;
        }
        return earlyStop == null;
    }

    private void finish() {
        if (earlyStop != null) {
            pass.abandon();
        }
    }

    private Solution solution(Policy policy, double policyLoss) {
        Status status = earlyStop != null ? earlyStop : pass.statusOf(pass.errorBound());
        Proof proof = new Proof(Method.BACKWARD_INDUCTION, status, iterations, pass.errorBound(), policyLoss);
        return new Solution(problem, pass.result(), policy, proof);
    }
}
