package org.bellvec.planning;

import org.bellvec.backup.RemoteOperator;
import org.bellvec.model.Policy;
import org.bellvec.simd.Change;

/** The loop that all discounted methods share: sweep, prove a bound, and let the method accelerate. */
final class DiscountedPlanner {
    private final Problem problem;
    private final Checkpointer checkpointer;
    private final boolean resumed;
    private final Iterate iterate;
    private final StoppingRule stoppingRule;
    private Status status = Status.CONVERGED;

    private DiscountedPlanner(Problem problem) {
        this.problem = problem;
        checkpointer = new Checkpointer(problem);
        double[] values = problem.importValues(problem.options.initialValues(), "initial values");
        resumed = checkpointer.resume(values).isPresent();
        iterate = new Iterate(values, estimate -> checkpointer.saveIfDue(estimate, 0, 0));
        stoppingRule = new StoppingRule(problem.options, problem.discount());
    }

    static Solution solve(Problem problem) {
        DiscountedPlanner planner = new DiscountedPlanner(problem);
        int[] slots = problem.newSlots();
        Certificate certificate = planner.optimize(slots);
        double[] values = planner.iterate.values();
        if (planner.status != Status.CONVERGED) {
            planner.checkpointer.save(values, 0, 0);
        }
        for (int state = 0; state < problem.states(); state++) {
            values[state] += slots[state] < 0 ? 0 : certificate.shift();
        }
        // The greedy policy's own value lies in the same interval as the optimum.
        double loss = 2 * certificate.errorBound();
        return planner.solution(new ActionTable(problem.states(), problem.toActions(0, slots)), certificate, loss);
    }

    /** The last sweep's values, from which another would prove the same. Shifted to the midpoint, they may not. */
    static double[] iterate(Problem problem) {
        DiscountedPlanner planner = new DiscountedPlanner(problem);
        planner.optimize(problem.newSlots());
        return planner.iterate.values();
    }

    private Certificate optimize(int[] slots) {
        startFromInitialPolicy();
        Method method = problem.options.method();
        if (problem.operator(0) instanceof RemoteOperator remote
                && (method == Method.AUTO || method == Method.GAUSS_SEIDEL)) {
            return converge(Backup.optimal(problem, 0, slots), BlockJacobi.ifItPays(problem, remote));
        }
        Accelerator accelerator = switch (method) {
            case AUTO -> new AutoAccelerator(problem, slots);
            case VALUE_ITERATION, BACKWARD_INDUCTION -> Accelerator.NONE;
            case POLICY_ITERATION -> new PolicyIteration(problem, slots);
            case MODIFIED_POLICY_ITERATION -> new ModifiedPolicyIteration(problem, slots);
            case GAUSS_SEIDEL ->
                new GaussSeidel(
                        problem, problem.inFlowOrder ? GaussSeidel.Direction.UP : GaussSeidel.Direction.DOWN_AND_UP);
        };
        return converge(Backup.optimal(problem, 0, slots), accelerator);
    }

    static Solution evaluate(Problem problem, Policy policy) {
        DiscountedPlanner planner = new DiscountedPlanner(problem);
        PolicyBackup backup = PolicyBackup.of(problem, 0, policy);
        boolean plain = problem.options.method() == Method.VALUE_ITERATION;
        Certificate certificate =
                planner.converge(backup, plain ? Accelerator.NONE : new KrylovSchedule(problem, backup));
        problem.shift(planner.iterate.values(), certificate.shift());
        return planner.solution(policy, certificate, planner.distanceBelowOptimum() + certificate.errorBound());
    }

    private void startFromInitialPolicy() {
        Policy policy = problem.options.initialPolicy();
        if (policy != null && !resumed) {
            problem.requireFits(policy);
            PolicyBackup backup = PolicyBackup.of(problem, 0, policy);
            Certificate certificate = Certificate.of(backup, problem.discount(), iterate.sweep(backup));
            new PolicyEvaluator(problem, backup).evaluate(iterate, certificate.targetSpan(problem.options));
        }
    }

    private Certificate converge(Backup backup, Accelerator accelerator) {
        while (true) {
            Certificate certificate = Certificate.of(backup, problem.discount(), iterate.sweep(backup));
            Status stop = stoppingRule.after(certificate);
            if (stop != null) {
                status = stop;
                return certificate;
            }
            accelerator.advance(iterate, certificate);
        }
    }

    /** Bounds V* − V by one optimal sweep, whose interval reaches up to V + max Δ + shift + bound. */
    private double distanceBelowOptimum() {
        Backup optimal = Backup.optimal(problem, 0, problem.newSlots());
        Change change = optimal.apply(iterate.values(), iterate.spare());
        Certificate certificate = Certificate.of(optimal, problem.discount(), change);
        return Math.max(0, change.highestDelta() + certificate.shift() + certificate.errorBound());
    }

    private Solution solution(Policy policy, Certificate certificate, double policyLoss) {
        double error = certificate.errorBound();
        double loss = policyLoss;
        if (status == Status.ITERATION_LIMIT || status == Status.INTERRUPTED) {
            PossibleValues possible =
                    PossibleValues.of(problem, problem.operator(0).facts());
            error = possible.narrow(problem, iterate.values(), error);
            loss = Math.min(loss, possible.width());
        }
        Proof proof = new Proof(problem.options.method(), status, stoppingRule.iterations(), error, loss);
        return new Solution(problem, new double[][] {iterate.values()}, policy, proof);
    }
}
