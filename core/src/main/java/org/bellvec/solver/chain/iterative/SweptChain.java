package org.bellvec.solver.chain.iterative;

import org.bellvec.backup.PolicyRows;
import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.chain.ChainSolver.Outcome;
import org.bellvec.solver.chain.ChainSolvers;
import org.bellvec.solver.chain.Ladder;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/** A policy's backup on the kernels, with the values that are on their way to its fixed point and the pace at which sweeps move them. */
public final class SweptChain {
    /** The sweeps over which the pace is measured. */
    private static final int WINDOW = 8;

    /** A short evaluation may end after any sweep. A longer one is not worth measuring at each. */
    private static final int SHORT_EVALUATION = 16;

    /** {@link #converge} hands control back after so many short evaluations, so that limits and stalls are noticed. */
    private static final int MOST_ROUNDS = 600;

    final Bellman bellman;
    final PolicyBackup backup;

    /** Where the policy's rows are kept together. */
    final @Nullable PolicyRows rows;

    Iterate iterate = new Iterate(new double[0]);

    /** Of the latest change that was measured. */
    double span;

    /** The span that is enough for this policy. */
    double goal;

    /** The span that is enough for the solve. */
    double target;

    /** Whether this evaluation has yet to make a plain sweep. */
    boolean fresh;

    private final Ladder ladder;
    private boolean trusted = true;
    private int mostSweeps;
    private int sweepsLeft;
    private long sweeps;
    private long ownSweeps;
    private long windowStart;
    private double windowSpan = Double.POSITIVE_INFINITY;
    private double sweepsAhead;

    public SweptChain(Bellman bellman, PolicyBackup backup) {
        this(bellman, backup, null);
    }

    /** Made before the first sweep. */
    public SweptChain(Bellman bellman, GreedyPolicy policy) {
        this(bellman, policy.backup(), policy.rows());
    }

    private SweptChain(Bellman bellman, PolicyBackup backup, @Nullable PolicyRows rows) {
        this.bellman = bellman;
        this.backup = backup;
        this.rows = rows;
        ladder = ChainSolvers.of(this);
    }

    /**
     * Goes on from the caller's sweep under the policy, until the goal is reached or so many plain sweeps are made.
     *
     * @param latest the span of that sweep's change
     * @return the span that is left
     */
    public double evaluate(Iterate values, double latest, double ownGoal, double finalTarget, int most) {
        iterate = values;
        span = latest;
        goal = ownGoal;
        target = finalTarget;
        mostSweeps = most;
        sweepsLeft = most;
        fresh = true;
        sweeps++;
        Outcome outcome;
        do {
            measurePace();
            outcome = ladder.climb();
        } while (outcome == Outcome.DONE && wantsSweeps());
        return span;
    }

    /** For a method that makes its own sweeps: only a solver that leaps ahead of those runs. */
    public void accelerate(Iterate values, double latest, double finalTarget) {
        evaluate(values, latest, finalTarget, finalTarget, 0);
    }

    /** Goes on until the span is within the target or is mere rounding. Returns false if it hands control back before that. */
    public boolean converge(Iterate values, double finalTarget) {
        double previous = Double.POSITIVE_INFINITY;
        for (int round = 0; round < MOST_ROUNDS && !resources().interrupted(); round++) {
            SpanBound bound = SpanBound.of(backup, bellman.discount(), values.sweep(backup));
            if (bound.span() <= finalTarget || (bound.span() >= previous && bound.span() <= 2 * bound.noise())) {
                return true;
            }
            previous = bound.span();
            double reachable = Math.max(finalTarget, bound.noise() / 4);
            evaluate(values, previous, reachable, reachable, SHORT_EVALUATION);
        }
        return false;
    }

    /** Says that a policy has turned out stale, so that none is worth a costly evaluation. */
    public void distrust() {
        trusted = false;
    }

    boolean isTrusted() {
        return trusted;
    }

    public boolean wantsSweeps() {
        return sweepsLeft > 0 && span > goal;
    }

    /** Makes up to so many plain sweeps, and tells whether it made them all. */
    boolean sweep(int count) {
        fresh = false;
        int made = 0;
        for (; made < count && wantsSweeps() && !resources().interrupted(); made++) {
            sweepsLeft--;
            sweeps++;
            ownSweeps++;
            if (mostSweeps > SHORT_EVALUATION && made + 1 < count) {
                backup.applyUnmeasured(iterate.values(), iterate.spare());
                iterate.swap();
            } else {
                span = backup.facts().span(iterate.sweep(backup));
            }
        }
        return made == count;
    }

    private void measurePace() {
        if (sweeps - windowStart >= WINDOW) {
            double rate = StrictMath.log(windowSpan / span) / (double) (sweeps - windowStart);
            sweepsAhead = span > target ? StrictMath.log(span / target) / Math.max(0, rate) : 0;
            windowStart = sweeps;
            windowSpan = span;
        }
    }

    /** For when the values have moved by other means. */
    void forgetPace() {
        windowStart = sweeps;
        windowSpan = Double.POSITIVE_INFINITY;
        sweepsAhead = 0;
    }

    /** What plain sweeps would take to reach the target; 0 until their pace is known. */
    public double predictedWork() {
        return sweeps(sweepsAhead);
    }

    /** The work of so many sweeps. */
    public double sweeps(double count) {
        return count * bellman.policySweepWork();
    }

    /** With the caller's own. */
    long allSweeps() {
        return sweeps;
    }

    /** The plain sweeps that evaluations have made. */
    public long ownSweeps() {
        return ownSweeps;
    }

    public Resources resources() {
        return bellman.resources();
    }
}
