package org.bellvec.planning;

import org.jspecify.annotations.Nullable;

/**
 * Decides when a Krylov solve is worth trying. It can replace millions of sweeps when γ is near 1, but on chains and
 * grids it gains nothing. So sweeps must first earn a multiple of its cost, and each failure doubles its length.
 */
final class KrylovSchedule {
    /** An iteration is two products and several passes over vectors. */
    private static final int SWEEPS_PER_ITERATION = 6;

    /** Failed attempts waste at most one part in this many. */
    private static final int EARNINGS_PER_COST = 4;

    private static final int WINDOW = 8;

    private final Problem problem;
    private final PolicyBackup backup;
    private @Nullable BiCgStab solver;
    private long iterations = 8;
    private long wait = iterations * SWEEPS_PER_ITERATION * EARNINGS_PER_COST;
    private long sweeps;
    private double windowSpan = Double.POSITIVE_INFINITY;

    KrylovSchedule(Problem problem, PolicyBackup backup) {
        this.problem = problem;
        this.backup = backup;
    }

    void afterSweep(Iterate iterate, double span, double targetSpan) {
        if (++sweeps % WINDOW != 0) {
            return;
        }
        double digitsPerSweep = StrictMath.log(windowSpan / span) / WINDOW;
        windowSpan = span;
        double cost = (double) (iterations * SWEEPS_PER_ITERATION);
        if (sweeps < wait || StrictMath.log(span / targetSpan) <= 2 * cost * Math.max(0, digitsPerSweep)) {
            return;
        }
        if (solver == null) {
            solver = new BiCgStab(problem, backup);
        }
        boolean solved = solver.solve(iterate, targetSpan, iterations);
        iterations *= solved ? 1 : 2;
        wait = solved ? 0 : iterations * SWEEPS_PER_ITERATION * EARNINGS_PER_COST;
        sweeps = 0;
        windowSpan = Double.POSITIVE_INFINITY;
    }
}
