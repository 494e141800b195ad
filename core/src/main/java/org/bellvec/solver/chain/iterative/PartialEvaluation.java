package org.bellvec.solver.chain.iterative;

import java.util.function.UnaryOperator;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/** What inexact policy iteration does between two sweeps over all actions: it evaluates the greedy policy only as closely as that is settled. */
public final class PartialEvaluation {
    /** The sweeps for one policy, where no other solver takes it. */
    private static final int FIRST_SWEEPS = 16;

    private static final int FEWEST_SWEEPS = 8;
    private static final int MOST_SWEEPS = 256;
    /** They may always cost as much as so many sweeps over all actions. */
    private static final double FULL_SWEEPS = 4;

    /** A policy that is still changing widely is not worth more than a digit. */
    private static final double LEAST_REDUCTION = 0.1;

    /** Even one that has not changed may do so once it has been evaluated. */
    private static final double MOST_REDUCTION = 1e-5;

    /** A policy counts as evaluated when what is left of its span is this share of what improving it adds. */
    private static final double EVALUATED = 1e-3;

    private final GreedyPolicy policy;
    private final SweptChain chain;

    private int allowed = FIRST_SWEEPS;

    /** Goals are set by this. Where they grow with the span, the errors of loose evaluations can feed on each other. */
    private double leastSpan = Double.POSITIVE_INFINITY;

    private long runs;

    /** Null unless the last iteration ended with one. */
    private @Nullable Evaluation last;

    private record Evaluation(double spanBefore, double spanAfter) {}

    /** The slots are those that the sweeps over all actions fill. */
    public PartialEvaluation(Bellman bellman, int[] greedy) {
        this(bellman, greedy, UnaryOperator.identity());
    }

    /** For a method whose sweeps under the policy differ from the plain ones. */
    public PartialEvaluation(Bellman bellman, int[] greedy, UnaryOperator<PolicyBackup> adjust) {
        policy = bellman.following(greedy);
        chain = new SweptChain(bellman, adjust.apply(policy.backup()));
    }

    /** See {@link SweptChain#afterDampedSweeps}. */
    public PartialEvaluation afterDampedSweeps() {
        chain.afterDampedSweeps();
        return this;
    }

    /** Leaves out extrapolation, and the solvers that leap ahead of sweeps. */
    public PartialEvaluation bySweepsAlone() {
        chain.useSweepsAlone();
        return this;
    }

    public GreedyPolicy policy() {
        return policy;
    }

    /** How many sweeps would close this span to the target at the pace so far; 0 while it is too early to tell. */
    public double sweepsLeft(double span, double target) {
        return StrictMath.log(span / target) / chain.rate();
    }

    /** Whether the last policy's own error was nothing beside this span, which improving it has left. */
    public boolean wasExact(double span) {
        return last != null && last.spanAfter < EVALUATED * span;
    }

    /** For an iteration that has moved the values by other means. */
    public void skip() {
        last = null;
    }

    /** Takes the span of the latest sweep's change, and the span that would end the solve. */
    public void run(Iterate iterate, double span, double target) {
        leastSpan = Math.min(leastSpan, span);
        if (last != null && !chain.hasLeapt()) {
            learnFrom(last, span);
        }
        // The first policy is short-sighted, and not worth copying.
        if (++runs == 1) {
            policy.expectUpdates(NeumannSeries.suits(chain.bellman));
            return;
        }

        double goal = Math.max(target, Math.clamp(policy.update(), MOST_REDUCTION, LEAST_REDUCTION) * leastSpan);

        int sweeps = Math.clamp(
                (long) (FULL_SWEEPS * chain.bellman.sweepWork() / chain.cheapestSweep()), allowed, MOST_SWEEPS);
        // The first evaluation only learns the pace. Its policy is still poor, and its values would mislead.
        double left = runs == 2
                ? chain.sweep(iterate, span, goal, target, SweptChain.WINDOW + 1)
                : chain.evaluate(iterate, span, goal, target, sweeps);
        last = new Evaluation(span, left);
    }

    /** Plain sweeps get fewer if they followed a stale policy, and more if an optimal sweep finds only the change that they left. */
    private void learnFrom(Evaluation evaluation, double span) {
        if (span > evaluation.spanBefore) {
            allowed = Math.max(FEWEST_SWEEPS, allowed / 2);
        } else if (span <= 1.1 * evaluation.spanAfter) {
            allowed = Math.min(2 * allowed, MOST_SWEEPS);
        }
    }
}
