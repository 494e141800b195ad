package org.bellvec.planning.recipe;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Method;
import org.bellvec.runtime.Patience;
import org.bellvec.simd.Change;
import org.bellvec.simd.Sweep;
import org.bellvec.solver.bound.BackwardPass;
import org.bellvec.solver.bound.OptimalityGap;
import org.bellvec.solver.bound.Turnpike;
import org.bellvec.solver.horizon.BackwardInduction;
import org.bellvec.solver.horizon.FinitePolicyIteration;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Slots;
import org.jspecify.annotations.Nullable;

/** Rewards over a horizon, by backward induction or by policy iteration. */
public final class FiniteHorizon implements Recipe {
    /** Work ahead from which it is worth loosening the bound by a few roundings a step. */
    private static final double WORK_WORTH_SKIPPING = 1 << 24;

    private final Problem problem;
    private final Bellman bellman;
    private final int horizon;
    private final int keptSteps;
    private @Nullable Turnpike turnpike;

    public FiniteHorizon(Problem problem) {
        this.problem = problem;
        bellman = problem.bellman;
        horizon = problem.horizon();
        keptSteps = problem.options.firstStepOnly() ? 1 : horizon;
    }

    @Override
    public Answer solve() {
        return problem.options.method() == Method.POLICY_ITERATION ? iteratePolicies() : induct();
    }

    private Answer induct() {
        bellman.allowAbandoning();
        BackwardPass pass = newPass(!problem.options.firstStepOnly());
        Checkpointer checkpointer = new Checkpointer(problem);
        double[] saved = pass.values(horizon);
        checkpointer.resume(saved).ifPresent(checkpoint -> pass.resume(checkpoint.step(), saved, checkpoint.error()));
        int[][] actions = new int[keptSteps][];
        int[] slots = bellman.newSlots();
        boolean choosesActions = bellman.operator(0).choosesActions();
        IntConsumer backUp = step -> {
            if (turnpike != null) {
                pass.backUp(turnpike);
            } else {
                // A turnpike keeps the choices of the step before it.
                Sweep.Choices wanted =
                        step < keptSteps || seeksTurnpike(step) ? Sweep.Choices.ACTIONS : Sweep.Choices.NOTHING;
                Change change =
                        pass.backUp(bellman.optimal(step, slots, choosesActions ? wanted : Sweep.Choices.SLOTS));
                double allowed = problem.tolerance.at(pass.magnitude());
                turnpike = seeksTurnpike(step) ? Turnpike.after(bellman, pass, change, allowed) : null;
            }
            if (step < keptSteps) {
                actions[step] = choosesActions ? slots.clone() : Slots.toActions(bellman, step, slots.clone());
            }
        };
        problem.driver.run(new BackwardInduction(pass, horizon, backUp, checkpointer), problem.tolerance);
        if (pass.step() > 0) {
            checkpointer.save(pass.values(pass.step()), pass.step(), pass.error());
            takeLowestActions(actions, Math.min(pass.step(), keptSteps));
            pass.abandon();
        }
        // The policy's own values are within the same bound of those found.
        Policy policy = new ActionTable(problem.states(), actions);
        return solution(Method.BACKWARD_INDUCTION, pass, policy, pass.errorBound(), 2 * pass.errorBound());
    }

    private boolean seeksTurnpike(int stepsLeft) {
        return problem.options.method() == Method.AUTO
                && problem.model.steps().isEmpty()
                && (double) stepsLeft * (double) bellman.operator(0).work() >= WORK_WORTH_SKIPPING;
    }

    /** For the steps that an early stop did not reach. */
    private void takeLowestActions(int[][] actions, int steps) {
        for (int step = 0; step < steps; step++) {
            actions[step] = step > 0 && problem.model.steps().isEmpty()
                    ? actions[0]
                    : Slots.toActions(bellman, step, Slots.first(bellman.model(), step));
        }
    }

    private Answer iteratePolicies() {
        bellman.requireVectors(2.0 * horizon + 5);
        Policy initial = problem.options.initialPolicy();

        int[][] slots = new int[horizon][];
        Model model = bellman.model();
        Patience patience = new Patience();
        for (int step = 0; step < horizon; step++) {
            patience.spend(model.states() / 8);
            slots[step] = initial == null ? Slots.first(model, step) : Slots.of(model, step, initial);
        }
        FinitePolicyIteration method = new FinitePolicyIteration(bellman, slots, () -> newPass(true));
        problem.driver.run(method, problem.tolerance);
        int[][] actions = new int[keptSteps][];
        Arrays.setAll(actions, step -> Slots.toActions(bellman, step, method.policy()[step]));
        Policy policy = new ActionTable(problem.states(), actions);
        return solution(Method.POLICY_ITERATION, method.pass(), policy, method.error(), method.error());
    }

    @Override
    public Answer evaluate(Policy policy) {
        BackwardPass pass = newPass(!problem.options.firstStepOnly());
        bellman.allowAbandoning();
        OptimalityGap gap = new OptimalityGap(bellman, pass);
        IntConsumer backUp = step -> gap.backUp(bellman.under(step, policy));
        problem.driver.run(new BackwardInduction(pass, horizon, backUp, (_, _, _) -> {}), problem.tolerance);
        boolean stoppedEarly = pass.step() > 0;
        if (stoppedEarly) {
            pass.abandon();
        }
        double loss = gap.bound() + (stoppedEarly ? 2 : 1) * pass.errorBound();
        return solution(Method.BACKWARD_INDUCTION, pass, policy, pass.errorBound(), loss);
    }

    private BackwardPass newPass(boolean keepsAll) {
        double[] terminalValues = problem.importValues(problem.criterion.terminalValues(), "terminal values");
        return new BackwardPass(bellman, horizon, terminalValues, keepsAll);
    }

    private Answer solution(Method method, BackwardPass pass, Policy policy, double error, double policyLoss) {
        return new Answer(
                problem,
                Arrays.copyOf(pass.result(), keptSteps + 1),
                policy,
                problem.guarantee(method, error, pass.magnitude(), policyLoss));
    }
}
