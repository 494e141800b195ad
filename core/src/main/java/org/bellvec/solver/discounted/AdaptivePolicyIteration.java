package org.bellvec.solver.discounted;

import org.bellvec.solver.chain.AndersonAcceleration;
import org.bellvec.solver.chain.Extrapolation;
import org.bellvec.solver.chain.KrylovSchedule;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.HandOver;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.InPlaceSweeps;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.NeumannSeries;
import org.jspecify.annotations.Nullable;

/**
 * Modified policy iteration whose number of sweeps follows the progress that it sees. It speeds up the greedy policy's sweeps by
 * floats, an extrapolation or a Krylov solve, and turns to the {@link Remedies} when many sweeps lie ahead.
 */
public final class AdaptivePolicyIteration extends ValueIteration {
    private static final int FIRST_SWEEPS = 16;
    private static final int MOST_SWEEPS = 256;
    /** A policy that is still changing widely is not worth more than a digit. */
    private static final double LEAST_REDUCTION = 0.1;
    /** Sweeps that a remedy must wait for, and must be expected to save. It costs about a hundred. */
    private static final int SWEEPS_BEFORE_REMEDIES = 16;

    private static final int SWEEPS_WORTH_A_REMEDY = 300;
    private static final int STALE_POLICIES = 2;
    /** A policy counts as evaluated when what is left of its span is this share of what improving it adds. */
    private static final double EVALUATED = 1e-3;

    /** A sweep that leaves less than this share of the span needs no help. */
    private static final double FAST = 0.6;

    private final Driver driver;
    private final HandOver handOver;
    private final GreedyPolicy policy;
    private final KrylovSchedule krylov;
    private final Extrapolation extrapolation;
    private final @Nullable AndersonAcceleration anderson;
    private Remedies remedies;
    private @Nullable NeumannSeries series;
    private int stalePolicies;
    private int allowed = FIRST_SWEEPS;
    private int pause;
    private int nextPause = 4;
    private long sweeps;
    private double firstSpan;
    private double lastSpan = Double.POSITIVE_INFINITY;
    private double spanBefore = Double.POSITIVE_INFINITY;
    private double spanAfter = Double.POSITIVE_INFINITY;

    /** The driver and the hand-over are for the solve of a reordered copy. */
    public AdaptivePolicyIteration(
            Bellman bellman, Iterate iterate, Tolerance tolerance, Driver driver, HandOver handOver) {
        super(bellman, iterate, tolerance);
        this.driver = driver;
        this.handOver = handOver;
        policy = bellman.following(greedy);
        krylov = new KrylovSchedule(bellman, policy.backup());
        extrapolation = new Extrapolation(bellman, policy.backup());
        anderson = AndersonAcceleration.mayPay(bellman) ? new AndersonAcceleration(bellman, policy.backup()) : null;
        series = policy.newSeries();
        remedies = new Remedies(this, this::solveReordered);
    }

    @Override
    public void accelerate() {
        double span = bound().span();
        double target = bound().targetSpan(tolerance);
        firstSpan = sweeps++ == 0 ? span : firstSpan;
        if (remedies.resume() || improveLocally(span, target) || startRemedy(span, target)) {
            spanBefore = Double.POSITIVE_INFINITY;
            spanAfter = Double.POSITIVE_INFINITY;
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
            spanBefore = span;
            spanAfter = evaluateInPart(span, target);
        }
    }

    private boolean improveLocally(double span, double target) {
        // An improvement only adds to the change, so the lowest is that of the states which it left alone.
        double drift = (bound().shift() - bound().radius()) * (1 - bellman.discount());
        return spanAfter < EVALUATED * span
                && policy.improveLocally(iterate, bellman.operator(0).facts().canEnd() ? 0 : drift, target / 2);
    }

    private boolean startRemedy(double span, double target) {
        double rate = Math.max(1 - bellman.discount(), StrictMath.log(firstSpan / span) / (double) sweeps);
        double sweepsLeft = StrictMath.log(span / target) / rate;
        return sweeps > SWEEPS_BEFORE_REMEDIES
                && sweepsLeft > SWEEPS_WORTH_A_REMEDY
                && remedies.start(sweepsLeft, stalePolicies >= STALE_POLICIES);
    }

    /** Returns the span of the change that is left. */
    private double evaluateInPart(double startingSpan, double target) {
        double span = startingSpan;
        double goal = Math.max(target, Math.min(LEAST_REDUCTION, policy.update()) * span);
        if (series != null) {
            span = series.extend(iterate, span, goal);
            series = span <= goal ? series : null;
        }
        span = anderson == null || stalePolicies > 0 ? span : anderson.reduce(iterate, span, goal);
        krylov.afterSweep(iterate, span, target);
        extrapolation.restart(span);
        for (int sweep = 1; sweep <= allowed && span > goal && !Driver.interrupted(); sweep++, sweeps++) {
            boolean endsWindow = sweep % Extrapolation.WINDOW == 0;
            // Slow progress is not worth measuring at every sweep.
            if (allowed > FIRST_SWEEPS && !endsWindow) {
                policy.backup().applyUnmeasured(iterate.values(), iterate.spare());
                iterate.swap();
            } else {
                span = policy.backup().facts().span(iterate.sweep(policy.backup()));
            }
            span = endsWindow ? extrapolation.afterWindow(iterate, span) : span;
            krylov.afterSweep(iterate, span, target);
        }
        return span;
    }

    private void solveReordered(Bellman copy, Iterate start) {
        if (copy.operator(0).facts().canEnd()) {
            driver.fork().run(new GaussSeidel(copy, start, tolerance, InPlaceSweeps.Direction.UP), tolerance, handOver);
        } else {
            AdaptivePolicyIteration method = new AdaptivePolicyIteration(copy, start, tolerance, driver, handOver);
            method.remedies = new Remedies(method, null);
            driver.fork().run(method, tolerance, handOver);
        }
    }

    /**
     * If an optimal sweep finds about the change that the policy's sweeps left, evaluation is what is slow, and gets more. If
     * it finds more than before them, they followed a stale policy, and pause for ever longer.
     */
    private void adapt(double span) {
        if (span > spanBefore) {
            allowed = Math.max(2, allowed / 2);
            stalePolicies++;
            pause = nextPause;
            nextPause = Math.min(2 * nextPause, MOST_SWEEPS);
        } else if (span <= 1.1 * spanAfter && spanAfter < Double.POSITIVE_INFINITY) {
            allowed = Math.min(2 * allowed, MOST_SWEEPS);
        }
        spanBefore = Double.POSITIVE_INFINITY;
        spanAfter = Double.POSITIVE_INFINITY;
    }
}
