package org.bellvec.planning;

import org.bellvec.backup.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a Krylov solve is worth trying. It can replace millions of sweeps when γ is near 1, but on chains and
 * grids it gains nothing. So sweeps must first earn a multiple of its cost, and each failure doubles its length.
 */
final class KrylovSchedule implements Accelerator {
    /** Failed attempts waste at most one part in this many. */
    private static final int EARNINGS_PER_COST = 8;

    private static final int WINDOW = 8;

    private final Problem problem;
    private final PolicyBackup backup;
    private final long sweepsPerIteration;
    private @Nullable BiCgStab solver;
    private long iterations = 8;
    private long wait;
    private long sweeps;
    private double windowSpan = Double.POSITIVE_INFINITY;

    KrylovSchedule(Problem problem, PolicyBackup backup) {
        this.problem = problem;
        this.backup = backup;
        // An iteration is two products, and passes over vectors that cost about 100 plain multiply-adds a state. A
        // gather costs five.
        Operator operator = problem.operator(0);
        sweepsPerIteration = 2
                + Math.round(100.0 * problem.states() / ((double) operator.work() * (1 + 4 * operator.gatherShare())));
        boolean fits = (long) BiCgStab.VECTORS * Double.BYTES * problem.states() <= problem.spareBytes();
        wait = fits ? iterations * sweepsPerIteration * EARNINGS_PER_COST : Long.MAX_VALUE;
    }

    @Override
    public void advance(Iterate iterate, Certificate certificate) {
        afterSweep(iterate, certificate.span(), certificate.targetSpan(problem.options));
    }

    void afterSweep(Iterate iterate, double span, double targetSpan) {
        if (++sweeps % WINDOW != 0) {
            return;
        }
        double digitsPerSweep = StrictMath.log(windowSpan / span) / WINDOW;
        windowSpan = span;
        double cost = (double) (iterations * sweepsPerIteration);
        if (sweeps < wait || StrictMath.log(span / targetSpan) <= 2 * cost * Math.max(0, digitsPerSweep)) {
            return;
        }
        if (solver == null) {
            solver = new BiCgStab(problem, backup);
        }
        boolean solved = solver.solve(iterate, targetSpan, iterations);
        iterations *= solved ? 1 : 2;
        wait = solved ? 0 : iterations * sweepsPerIteration * EARNINGS_PER_COST;
        sweeps = 0;
        windowSpan = Double.POSITIVE_INFINITY;
    }
}
