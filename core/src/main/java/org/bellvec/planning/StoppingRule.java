package org.bellvec.planning;

import org.jspecify.annotations.Nullable;

/** Decides when a discounted iteration ends, and reports its progress. */
final class StoppingRule {
    /** Iterations without a better bound to allow once rounding is the larger part of it. */
    private static final int PATIENCE_IN_NOISE = 50;

    private final SolveOptions options;
    private final Effort effort;
    private final double patience;
    private double firstBound = Double.NaN;
    private double bestBound = Double.POSITIVE_INFINITY;

    private long bestAt;

    StoppingRule(SolveOptions options, double discount) {
        this.options = options;
        effort = new Effort(options);
        // Errors shrink by γ an iteration, so in exact arithmetic the bound must improve within this many.
        patience = PATIENCE_IN_NOISE + StrictMath.log(8 / (1 - discount)) / (1 - discount);
    }

    /** Counts an iteration; returns why to stop after it, or null to go on. */
    @Nullable
    Status after(Certificate certificate) {

        double bound = certificate.errorBound();
        double tolerance = certificate.tolerance(options);
        if (bound < 0.99 * bestBound) {
            bestBound = bound;
            bestAt = iterations() + 1;
        }
        boolean mayGoOn = effort.spend(fractionDone(tolerance));
        if (bound <= tolerance) {
            return Status.CONVERGED;
        }
        if (outOfReach(certificate, tolerance)) {
            return Status.PRECISION_LIMIT;
        }
        return mayGoOn ? null : effort.failure();
    }

    private boolean outOfReach(Certificate certificate, double tolerance) {
        boolean inNoise = certificate.radius() <= certificate.rounding();
        if (inNoise && certificate.rounding() > 2 * tolerance) {
            return true;
        }
        return (double) (iterations() - bestAt) > (inNoise ? PATIENCE_IN_NOISE : patience)
                || (certificate.radius() <= certificate.rounding() / 8 && certificate.rounding() > tolerance);
    }

    /** Bounds fall geometrically, so progress is measured in digits. */
    private double fractionDone(double tolerance) {
        if (iterations() == 0) {
            firstBound = bestBound;
        }
        return StrictMath.log(firstBound / bestBound) / StrictMath.log(firstBound / tolerance);
    }

    long iterations() {
        return effort.iterations();
    }
}
