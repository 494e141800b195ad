package org.bellvec.linear.regression;

import org.bellvec.simd.LinearKernels;

/** A factor of Σ = λI + Σxxᵀ, with the totals over its vectors that confidence bounds need. */
public abstract sealed class GramFactor permits Cholesky, InverseCholesky {
    final int dimension;
    private long count;
    private double trace;
    private double logDeterminantRatio;
    private double potential;

    GramFactor(int dimension, double lambda) {
        Gram.requireLambda(lambda);
        this.dimension = dimension;
        trace = lambda;
    }

    /** Updates the factor, and returns xᵀΣ⁻¹x from before. */
    abstract double rotateIn(double[] x);

    public final void add(double[] x) {
        double squaredBonus = rotateIn(x);
        logDeterminantRatio += StrictMath.log1p(squaredBonus);
        potential += Math.min(1, squaredBonus);
        trace += LinearKernels.dot(x, x, dimension);
        count++;
    }

    /** A bound on the largest eigenvalue of Σ. */
    public final double trace() {
        return trace;
    }

    public final long count() {
        return count;
    }

    public final double logDeterminantRatio() {
        return logDeterminantRatio;
    }

    public final double potential() {
        return potential;
    }
}
