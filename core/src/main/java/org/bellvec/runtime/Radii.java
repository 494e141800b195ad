package org.bellvec.runtime;

/**
 * Confidence radii of a mean of n samples, for inner loops: they check nothing and allocate nothing. Each takes ln(1/δ)
 * as {@code logTerm}, so that a union bound is a sum.  The package {@code bounds} has the checked forms.
 */
public final class Radii {
    private Radii() {}

    /** σ√(2·logTerm/n) for σ-sub-Gaussian samples. */
    public static double subGaussian(double sigma, double n, double logTerm) {
        return sigma * Math.sqrt(2 * logTerm / n);
    }

    /** range·√(logTerm/2n) for samples in an interval of that length. */
    public static double hoeffding(double range, double n, double logTerm) {
        return subGaussian(range / 2, n, logTerm);
    }

    /** The exact inverse of Bernstein's tail, for samples within {@code deviation} of their mean. */
    public static double bernstein(double variance, double deviation, double n, double logTerm) {
        double rate = logTerm / n;
        double linear = deviation * rate * (1.0 / 3);
        return linear + Math.sqrt(linear * linear + 2 * variance * rate);
    }
}
