package org.bellvec.bounds;

import java.util.function.DoubleUnaryOperator;

/** The exponent of the Chernoff bound: the supremum over λ ≥ 0 of λε − ψ(λ), for a convex ψ with ψ(0) = 0. */
final class CramerTransform {
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;
    private static final int GOLDEN_STEPS = 80;

    /** A few roundings. */
    private static final double ROUNDING = 0x1p-50;

    private final DoubleUnaryOperator psi;
    private final double epsilon;

    private CramerTransform(DoubleUnaryOperator psi, double epsilon) {
        this.psi = psi;
        this.epsilon = epsilon;
    }

    /** Every λ gives a valid bound, so an inexact search can only loosen it. */
    static double of(DoubleUnaryOperator psi, double epsilon) {
        return new CramerTransform(psi, epsilon).maximize();
    }

    private double maximize() {
        double lambda = 1 / Math.max(epsilon, Double.MIN_NORMAL);
        while (lambda > 0 && gain(lambda) <= 0) {
            lambda /= 2;
        }
        while (gain(2 * lambda) > gain(lambda)) {
            lambda *= 2;
        }
        double best = Math.max(0, gain(lambda));
        double low = 0;
        double high = 2 * lambda;
        for (int i = 0; i < GOLDEN_STEPS; i++) {
            double left = high - GOLDEN * (high - low);
            double right = low + GOLDEN * (high - low);
            if (gain(left) >= gain(right)) {
                high = right;
            } else {
                low = left;
            }
            best = Math.max(best, gain(low));
        }
        return best;
    }

    /** Rounded down, so that cancellation at a huge λ gains nothing. Outside ψ's domain it is −∞. */
    private double gain(double lambda) {
        double gain = lambda * epsilon * (1 - ROUNDING) - psi.applyAsDouble(lambda);
        return Double.isFinite(gain) ? gain : Double.NEGATIVE_INFINITY;
    }
}
