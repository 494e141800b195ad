package org.bellvec.solver.chain;

import org.bellvec.backup.Operator;
import org.bellvec.simd.Change;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a Krylov solve is worth trying. It can replace millions of sweeps when γ is near 1, but on chains and
 * grids it gains nothing. So sweeps must first earn a multiple of its cost, and each failure doubles its length.
 */
public final class KrylovSchedule {
    /** Failed attempts waste at most one part in this many. */
    private static final int EARNINGS_PER_COST = 8;

    private static final int WINDOW = 8;

    /** An unfinished solve is kept if it has cut the span of the residual to this share. */
    private static final double WORTH_KEEPING = 0.1;

    private final Bellman bellman;
    private final PolicyBackup backup;
    private final long sweepsPerIteration;
    private @Nullable BiCgStab solver;
    private long iterations = 8;
    private long wait;
    private long sweeps;
    private double windowSpan = Double.POSITIVE_INFINITY;

    public KrylovSchedule(Bellman bellman, PolicyBackup backup) {
        this.bellman = bellman;
        this.backup = backup;
        // An iteration is two products, and passes over vectors that cost about 100 plain multiply-adds a state. A
        // gather costs five.
        Operator operator = bellman.operator(0);
        sweepsPerIteration = 2
                + Math.round(100.0
                        * bellman.states()
                        / ((double) operator.work() * (1 + 4 * operator.layout().gatherShare())));
        boolean fits = (long) BiCgStab.VECTORS * Double.BYTES * bellman.states() <= bellman.spareBytes();
        wait = fits ? iterations * sweepsPerIteration * EARNINGS_PER_COST : Long.MAX_VALUE;
    }

    public void afterSweep(Iterate iterate, double span, double targetSpan) {
        if (++sweeps % WINDOW != 0) {
            return;
        }
        double digitsPerSweep = StrictMath.log(windowSpan / span) / WINDOW;
        windowSpan = span;
        double cost = (double) (iterations * sweepsPerIteration);
        if (sweeps < wait || StrictMath.log(span / targetSpan) <= 2 * cost * Math.max(0, digitsPerSweep)) {
            return;
        }
        boolean solved = attempt(iterate, targetSpan);
        iterations *= solved ? 1 : 2;
        wait = solved ? 0 : iterations * sweepsPerIteration * EARNINGS_PER_COST;
        sweeps = 0;
        windowSpan = Double.POSITIVE_INFINITY;
    }

    /** Solves (I − γP)·v = r, and returns whether the target was reached. A result that is no better is dropped. */
    private boolean attempt(Iterate iterate, double targetSpan) {
        double[] guess = iterate.spare();
        if (solver == null) {
            solver = new BiCgStab(guess.length, this::multiply, bellman::largest);
        }
        double[] residual = solver.residual();
        Change first = backup.apply(iterate.values(), residual);
        double firstSpan = backup.facts().span(first);
        double firstNoise = backup.error(first.largestValue(), first.largestValue());
        BiCgStab.addScaled(residual, -1, iterate.values());
        // The correction is built on its own and added once, so the large values are rounded only once.
        boolean reached = solver.solve(guess, targetSpan / 2, iterations);
        BiCgStab.addScaled(guess, 1, iterate.values());
        // Written so that NaN, which a breakdown leaves behind, fails.
        if (!(BiCgStab.dot(guess, guess) < Double.POSITIVE_INFINITY)) {
            return false;
        }
        Change last = backup.apply(guess, residual);
        // Values that have diverged have no residual either, since the rewards vanish in their rounding.
        boolean diverged = backup.error(last.largestValue(), last.largestValue()) > Math.max(firstSpan, 2 * firstNoise);
        if (diverged || backup.facts().span(last) > WORTH_KEEPING * firstSpan) {
            return false;
        }
        iterate.swap();
        return reached;
    }

    private void multiply(double[] vector, double[] out) {
        backup.applyWithoutRewards(vector, out);
        for (int state = 0; state < out.length; state++) {
            out[state] = vector[state] - out[state];
        }
    }
}
