package org.bellvec.solver.discounted;

import org.bellvec.solver.chain.ChainSolvers;
import org.bellvec.solver.chain.iterative.SweptChain;
import org.bellvec.solver.chain.shortcut.SlowModel;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.HandOver;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.InPlaceSweeps;
import org.bellvec.solver.operator.Iterate;

/**
 * Inexact policy iteration (Gargiani, Liao-McPherson, Zanelli and Lygeros 2023), which is the automatic method. A sweep over all actions
 * improves the policy and proves a bound. The policy is then evaluated only as closely as it is settled, by the {@link ChainSolvers}.
 */
public final class InexactPolicyIteration extends ValueIteration {
    private static final int FIRST_SWEEPS = 16;
    private static final int MOST_SWEEPS = 256;

    /** A policy that is still changing widely is not worth more than a digit. */
    private static final double LEAST_REDUCTION = 0.1;

    /** Fewer sweeps do not show their pace. */
    private static final int SWEEPS_BEFORE_PREDICTING = 16;

    private static final int STALE_POLICIES = 2;

    /** A policy counts as evaluated when what is left of its span is this share of what improving it adds. */
    private static final double EVALUATED = 1e-3;

    /** A sweep that leaves less than this share of the span needs no help. */
    private static final double FAST = 0.6;

    private final Driver driver;
    private final HandOver handOver;
    private final GreedyPolicy policy;
    private final SweptChain chain;
    private final SlowModel model;

    private int stalePolicies;
    private int allowed = FIRST_SWEEPS;
    private int pause;
    private int nextPause = 4;
    private long proofs;
    private double firstSpan;
    private double lastSpan = Double.POSITIVE_INFINITY;
    private double spanBefore = Double.POSITIVE_INFINITY;
    private double spanAfter = Double.POSITIVE_INFINITY;

    /** The driver and the hand-over are for the solve of a reordered copy. */
    public InexactPolicyIteration(
            Bellman bellman, Iterate iterate, Tolerance tolerance, Driver driver, HandOver handOver) {
        super(bellman, iterate, tolerance);
        this.driver = driver;
        this.handOver = handOver;
        policy = bellman.following(greedy);
        chain = new SweptChain(bellman, policy);
        model = new SlowModel(bellman, iterate, policy, tolerance, bellman.isCopy() ? null : this::solveCopy);
    }

    @Override
    public String name() {
        return "inexact policy iteration";
    }

    @Override
    public void accelerate() {
        double span = bound().span();
        double target = bound().targetSpan(tolerance);
        firstSpan = proofs++ == 0 ? span : firstSpan;
        if (model.takeShortcut(bound(), symptoms(span, target))) {
            forgetEvaluation();
            return;
        }
        boolean mixesFast = span < FAST * lastSpan;
        lastSpan = span;
        if (mixesFast && policy.isScattered()) {
            // Action elimination soon makes an optimal sweep as cheap as the policy's.
            return;
        }
        adapt(span);
        if (pause > 0) {
            pause--;
        } else {
            double goal = Math.max(target, Math.min(LEAST_REDUCTION, policy.update()) * span);
            spanBefore = span;
            spanAfter = chain.evaluate(iterate, span, goal, target, allowed);
        }
    }

    private SlowModel.Symptoms symptoms(double span, double target) {
        long sweeps = proofs + chain.ownSweeps();
        double rate = Math.max(1 - bellman.discount(), StrictMath.log(firstSpan / span) / (double) sweeps);
        double sweepsLeft = sweeps > SWEEPS_BEFORE_PREDICTING ? StrictMath.log(span / target) / rate : 0;
        return new SlowModel.Symptoms(sweepsLeft, stalePolicies >= STALE_POLICIES, spanAfter < EVALUATED * span);
    }

    /**
     * If an optimal sweep finds about the change that the policy's sweeps left, evaluation is what is slow, and gets more. If it finds more
     * than before them, they followed a stale policy, and pause for ever longer.
     */
    private void adapt(double span) {
        if (span > spanBefore) {
            allowed = Math.max(2, allowed / 2);
            stalePolicies++;
            chain.distrust();
            pause = nextPause;
            nextPause = Math.min(2 * nextPause, MOST_SWEEPS);
        } else if (span <= 1.1 * spanAfter && spanAfter < Double.POSITIVE_INFINITY) {
            allowed = Math.min(2 * allowed, MOST_SWEEPS);
        }
        forgetEvaluation();
    }

    private void forgetEvaluation() {
        spanBefore = Double.POSITIVE_INFINITY;
        spanAfter = Double.POSITIVE_INFINITY;
    }

    private void solveCopy(Bellman copy, Iterate start, Budget budget) {
        ValueIteration method = copy.operator(0).facts().canEnd()
                ? new GaussSeidel(copy, start, tolerance, InPlaceSweeps.Direction.UP)
                : new InexactPolicyIteration(copy, start, tolerance, driver, handOver);
        driver.fork().run(method, tolerance, done -> budget.isSpent() || handOver.isDue(done));
    }
}
