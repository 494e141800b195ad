package org.bellvec.planning;

import org.jspecify.annotations.Nullable;

/**
 * Modified policy iteration whose number of sweeps follows the progress that it sees, with remedies for slow progress: an extrapolation or a Krylov solve for the greedy policy; for scattered states, solving a reordered copy; and where policies keep going stale as news spreads from the ends of episodes, Gauss–Seidel.
 */
final class AutoAccelerator implements Accelerator {
    private static final int FIRST_SWEEPS = 16;
    private static final int MOST_SWEEPS = 256;

    /** A policy that is still changing widely is not worth more than a digit. */
    private static final double LEAST_REDUCTION = 0.1;

    /** Sweeps that a reordering must wait for, and must be expected to save. It costs about a hundred. */
    private static final int SWEEPS_BEFORE_REORDERING = 24;

    private static final int SWEEPS_WORTH_REORDERING = 500;

    private static final int STALE_BEFORE_IN_PLACE = 2;

    /** What is still unsolved after this many is a slow chain, which the other remedies serve better. */
    private static final int MOST_IN_PLACE_ROUNDS = 256;

    private final Problem problem;
    private final GreedyPolicy policy;
    private final KrylovSchedule krylov;
    private final Extrapolation extrapolation;
    private @Nullable GaussSeidel inPlace;
    private int inPlaceRounds;
    private int stalePolicies;
    private boolean mayReorder;
    private int allowed = FIRST_SWEEPS;
    private int pause;
    private int nextPause = 4;
    private long sweeps;
    private double firstSpan;
    private double spanBefore = Double.POSITIVE_INFINITY;
    private double spanAfter = Double.POSITIVE_INFINITY;

    AutoAccelerator(Problem problem, int[] greedySlots) {
        this.problem = problem;
        policy = new GreedyPolicy(problem, greedySlots);
        krylov = new KrylovSchedule(problem, policy.backup());
        extrapolation = new Extrapolation(problem, policy.backup());
        mayReorder = Reordering.mayPay(problem);
    }

    @Override
    public void advance(Iterate iterate, Certificate certificate) {
        double span = certificate.span();
        double target = certificate.targetSpan(problem.options);
        firstSpan = sweeps++ == 0 ? span : firstSpan;
        if (mayReorder && sweeps > SWEEPS_BEFORE_REORDERING && isSlow(span, target)) {
            mayReorder = false;
            if (Reordering.solve(problem, iterate)) {
                return;
            }
        }
        if (inPlace == null
                && !mayReorder
                && stalePolicies >= STALE_BEFORE_IN_PLACE
                && problem.operator(0).facts().canEnd()
                && problem.operator(0).sweepsInPlace()
                && isSlow(span, target)) {
            inPlace = new GaussSeidel(
                    problem,
                    problem.bestState(iterate.values()) < problem.states() / 2
                            ? GaussSeidel.Direction.UP
                            : GaussSeidel.Direction.DOWN);
        }
        if (inPlace != null && inPlaceRounds++ < MOST_IN_PLACE_ROUNDS) {
            inPlace.advance(iterate, certificate);
            return;
        }
        adapt(span);
        if (pause > 0) {
            pause--;
            return;
        }
        double goal = Math.max(target, Math.min(LEAST_REDUCTION, policy.update()) * span);
        spanBefore = span;
        krylov.afterSweep(iterate, span, target);
        extrapolation.restart();
        for (int sweep = 1; sweep <= allowed && span > goal && !Problem.interrupted(); sweep++, sweeps++) {
            boolean endsWindow = sweep % Extrapolation.WINDOW == 0;
            // Slow progress is not worth measuring at every sweep.
            if (allowed > FIRST_SWEEPS && !endsWindow) {
                policy.backup().applyUnmeasured(iterate.values(), iterate.spare());
                iterate.swap();
            } else {
                span = Certificate.span(policy.backup().facts(), iterate.sweep(policy.backup()));
            }
            span = endsWindow ? extrapolation.afterWindow(iterate, span) : span;
            krylov.afterSweep(iterate, span, target);
        }
        spanAfter = span;
    }

    private boolean isSlow(double span, double target) {
        return StrictMath.log(span / target) * (double) sweeps
                > SWEEPS_WORTH_REORDERING * StrictMath.log(firstSpan / span);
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
