package org.bellvec.planning;

import org.jspecify.annotations.Nullable;

/** Decides when a discounted iteration ends, and reports its progress. */
final class StoppingRule {
    private static final long DEFAULT_MAX_ITERATIONS = 1_000_000;

    /** Iterations without a better bound to allow once rounding is the larger part of it. */
    private static final int PATIENCE_IN_NOISE = 50;

    private final SolveOptions options;
    private final double patience;
    private double firstBound = Double.NaN;
    private double bestBound = Double.POSITIVE_INFINITY;
    private long iterations;
    private long bestAt;

    StoppingRule(SolveOptions options, double discount) {
        this.options = options;
        // Errors shrink by γ an iteration, so in exact arithmetic the bound must improve within this many.
        patience = PATIENCE_IN_NOISE + StrictMath.log(8 / (1 - discount)) / (1 - discount);
    }

    /** Counts an iteration; returns why to stop after it, or null to go on. */
    @Nullable
    Status after(Certificate certificate) {
        iterations++;
        double bound = certificate.errorBound();
        double tolerance = certificate.tolerance(options);
        if (bound < 0.99 * bestBound) {
            bestBound = bound;
            bestAt = iterations;
        }
        report(tolerance);
        if (bound <= tolerance) {
            return Status.CONVERGED;
        }
        if (outOfReach(certificate, tolerance)) {
            return Status.PRECISION_LIMIT;
        }
        if (iterations >= options.maxIterations(DEFAULT_MAX_ITERATIONS)) {
            return Status.ITERATION_LIMIT;
        }
        return Problem.interrupted() ? Status.INTERRUPTED : null;
    }

    private boolean outOfReach(Certificate certificate, double tolerance) {
        boolean inNoise = certificate.radius() <= certificate.rounding();
        if (inNoise && certificate.rounding() > 2 * tolerance) {
            return true;
        }
        return (double) (iterations - bestAt) > (inNoise ? PATIENCE_IN_NOISE : patience)
                || (certificate.radius() <= certificate.rounding() / 8 && certificate.rounding() > tolerance);
    }

    /** Bounds fall geometrically, so progress is measured in digits. */
    private void report(double tolerance) {
        if (iterations == 1) {
            firstBound = bestBound;
        }
        double fraction = StrictMath.log(firstBound / bestBound) / StrictMath.log(firstBound / tolerance);
        options.progress().onProgress("Solving", fraction > 0 ? Math.min(fraction, 1) : 0);
    }

    long iterations() {
        return iterations;
    }
}
