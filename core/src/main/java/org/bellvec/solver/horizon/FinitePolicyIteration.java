package org.bellvec.solver.horizon;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.bellvec.solver.bound.BackwardPass;
import org.bellvec.solver.bound.OptimalityGap;
import org.bellvec.solver.driver.Iteration;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.operator.Bellman;
import org.jspecify.annotations.Nullable;

/**
 * Policy iteration (Howard 1960) over a horizon. Each improvement makes one more step optimal, counting from the last, so at most
 * H are needed. An iteration is an evaluation, which makes H + 1 at most.
 */
public final class FinitePolicyIteration implements Iteration {
    /** After an interrupt, an evaluation with more than this ahead of it is given up. */
    private static final double WORK_WORTH_FINISHING = 1 << 20;

    private final Bellman bellman;
    private final Supplier<BackwardPass> newPass;
    private int[][] policy;
    private int[][] improved;
    private @Nullable BackwardPass pass;
    private double error = Double.POSITIVE_INFINITY;
    private int evaluations;

    /** Starts from these slots for each step. A new pass keeps all its steps. */
    public FinitePolicyIteration(Bellman bellman, int[][] policy, Supplier<BackwardPass> newPass) {
        this.bellman = bellman;
        this.newPass = newPass;
        this.policy = policy;
        improved = policy;
    }

    @Override
    public String name() {
        return "policy iteration";
    }

    @Override
    public Proof step() {
        policy = improved;
        improved = new int[policy.length][];
        pass = null; // Frees the last values before the next are allocated.
        pass = newPass.get();
        OptimalityGap gap = new OptimalityGap(bellman, pass);
        boolean changed = false;
        for (int step = policy.length - 1; step >= 0; step--) {
            if (bellman.resources().interrupted()
                    && (double) step * (double) bellman.operator(step).work() > WORK_WORTH_FINISHING) {
                pass.abandon();
                error = gap.bound() + 2 * pass.errorBound();
                return Proof.NOTHING_YET;
            }
            gap.backUp(bellman.under(step, policy[step]));
            improved[step] = policy[step].clone();
            changed |= gap.improve(improved[step]);
        }
        error = gap.bound() + pass.errorBound();
        boolean settled = ++evaluations > policy.length || !changed;
        return settled ? new Proof(error, pass.magnitude(), true) : Proof.NOTHING_YET;
    }

    @Override
    public double fractionDone() {
        return evaluations / (policy.length + 1.0);
    }

    /** The slots that were evaluated last. */
    public int[][] policy() {
        return policy;
    }

    /** Their values. */
    public BackwardPass pass() {
        return requireNonNull(pass);
    }

    /** Bounds the distance of those values from the optimum. */
    public double error() {
        return error;
    }
}
