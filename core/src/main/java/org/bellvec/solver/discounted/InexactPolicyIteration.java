package org.bellvec.solver.discounted;

import org.bellvec.runtime.Meter;
import org.bellvec.solver.chain.ChainSolvers;
import org.bellvec.solver.chain.iterative.SweptChain;
import org.bellvec.solver.chain.shortcut.SlowModel;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.Iterate;
import org.jspecify.annotations.Nullable;

/**
 * Inexact policy iteration (Gargiani, Liao-McPherson, Zanelli and Lygeros 2023), which is the automatic method. A sweep over all actions
 * improves the policy and proves a bound. The policy is then evaluated only as closely as it is settled, by the {@link ChainSolvers}.
 */
public final class InexactPolicyIteration extends ValueIteration {
    /** The sweeps for one policy, where no other solver takes it. */
    private static final int FIRST_SWEEPS = 16;

    private static final int FEWEST_SWEEPS = 8;
    private static final int MOST_SWEEPS = 256;

    /** A policy that is still changing widely is not worth more than a digit. */
    private static final double LEAST_REDUCTION = 0.1;

    /** A policy counts as evaluated when what is left of its span is this share of what improving it adds. */
    private static final double EVALUATED = 1e-3;

    /** An iteration that leaves less than this share of the span is going well. */
    private static final double FAST = 0.5;

    /** The work of value iteration after a costly evaluation that did not go well, as a share of that. */
    private static final double REST = 0.4;

    private final GreedyPolicy policy;
    private final SweptChain chain;
    private final SlowModel model;
    private final Meter meter;

    private int allowed = FIRST_SWEEPS;
    private double restsUntil;
    private double lastSpan = Double.POSITIVE_INFINITY;

    /** Null unless the last iteration ended with one. */
    private @Nullable Evaluation last;

    private record Evaluation(double spanBefore, double spanAfter, double work) {}

    public InexactPolicyIteration(Bellman bellman, Iterate iterate, Tolerance tolerance) {
        super(bellman, iterate, tolerance);
        meter = bellman.resources().meter();
        policy = bellman.following(greedy);
        chain = new SweptChain(bellman, policy.backup());
        model = new SlowModel(bellman, iterate, policy, tolerance);
    }

    @Override
    public String name() {
        return "inexact policy iteration";
    }

    @Override
    public void accelerate() {
        double span = bound().span();
        double target = bound().targetSpan(tolerance);
        boolean first = lastSpan == Double.POSITIVE_INFINITY;
        // Without a copy of its rows, action elimination soon makes an optimal sweep as cheap as the policy's.
        boolean needsNoHelp = span < FAST * lastSpan && policy.isScattered();
        Evaluation before = last;
        lastSpan = span;
        last = null;
        boolean evaluated = before != null && before.spanAfter < EVALUATED * span;
        if (model.takeShortcut(bound(), new SlowModel.Symptoms(StrictMath.log(span / target) / chain.rate(), evaluated))
                || needsNoHelp) {
            return;
        }
        if (before != null) {
            learnFrom(before, span);
        }
        if (meter.total() >= restsUntil) {
            double start = meter.total();
            double goal = Math.max(target, Math.min(LEAST_REDUCTION, policy.update()) * span);
            // The first policy is short-sighted, and is followed only to learn the pace.
            double left = first
                    ? chain.sweep(iterate, span, goal, target, allowed)
                    : chain.evaluate(iterate, span, goal, target, allowed);
            last = new Evaluation(span, left, meter.total() - start);
        }
    }

    /**
     * Where a better action shows only once its neighbours have changed, each sweep over all actions brings as much as a whole evaluation. So one
     * that did little for the span is followed by some of those. Plain sweeps get fewer if they followed a stale policy, and more if an optimal
     * sweep finds only the change that they left.
     */
    private void learnFrom(Evaluation evaluation, double span) {
        if (chain.hasLeapt()) {
            restsUntil = span > FAST * evaluation.spanBefore ? meter.total() + REST * evaluation.work : 0;
        } else if (span > evaluation.spanBefore) {
            allowed = Math.max(FEWEST_SWEEPS, allowed / 2);
        } else if (span <= 1.1 * evaluation.spanAfter) {
            allowed = Math.min(2 * allowed, MOST_SWEEPS);
        }
    }
}
