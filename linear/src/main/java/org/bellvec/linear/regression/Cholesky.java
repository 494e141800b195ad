package org.bellvec.linear.regression;

import java.util.random.RandomGenerator;
import org.bellvec.runtime.Ziggurat;
import org.bellvec.simd.Block;
import org.bellvec.simd.LinearKernels;

/**
 * Σ = λI + Σxxᵀ as its Cholesky factor, which Givens rotations update in O(d²). Σ itself is never formed: with nearly identical vectors, rounding
 * would swallow λ.
 */
public final class Cholesky {
    private final int dimension;
    private final LinearKernels kernels;
    private final double[] factor;
    private final double[] rotated;
    private final double[] change;
    private final double[][] solving = new double[1][];
    private final double[] sums = new double[LinearKernels.ROW_SUMS];
    private long count;
    private double latestBonus;
    private double trace;
    private double logDeterminantRatio;
    private double potential;

    public Cholesky(int dimension, double lambda, LinearKernels kernels) {
        if (!(lambda >= 1 / Gram.LARGEST_ENTRY && lambda <= Gram.LARGEST_ENTRY)) {
            throw new IllegalArgumentException("Lambda must be from 1e-100 to 1e100, not " + lambda);
        }
        this.dimension = dimension;
        this.kernels = kernels;
        trace = lambda;
        factor = LinearKernels.newFactor(dimension, lambda);
        rotated = new double[Block.padded(dimension)];
        change = Gram.newVector(dimension);
    }

    public void add(double[] x) {
        System.arraycopy(x, 0, rotated, 0, dimension);
        latestBonus = kernels.rotateIn(factor, dimension, rotated, change);
        logDeterminantRatio += StrictMath.log1p(latestBonus);
        potential += Math.min(1, latestBonus);
        trace += LinearKernels.dot(x, x, dimension);
        count++;
    }

    /** The v for which Σ⁻¹ has just fallen by vvᵀ. Call it once, straight after {@link #add}. */
    public double[] fall() {
        solveFactor(change);
        double scale = Math.sqrt(1 + latestBonus);
        for (int i = 0; i < dimension; i++) {
            change[i] *= scale;
        }
        return change;
    }

    /** xᵀΣ⁻¹x of the latest x, before it was added. */
    public double latestSquaredBonus() {
        return latestBonus;
    }

    /** A bound on the largest eigenvalue of Σ. */
    public double trace() {
        return trace;
    }

    /** Writes Σ⁻¹b to a {@link Gram#newVector}. */
    public void solve(double[] b, double[] out) {
        solveTransposed(b, out);
        solveFactor(out);
    }

    /** A draw from N(0, Σ⁻¹), as a {@link Gram#newVector}. It is valid until the next call of any method. */
    public double[] draw(RandomGenerator random) {
        for (int k = 0; k < dimension; k++) {
            change[k] = Ziggurat.gaussian(random);
        }
        solveFactor(change);
        return change;
    }

    private void solveFactor(double[] x) {
        kernels.solve(factor, dimension, x, sums);
    }

    private void solveTransposed(double[] b, double[] out) {
        System.arraycopy(b, 0, out, 0, dimension);
        solving[0] = out;
        kernels.solveTransposed(factor, dimension, solving, 1);
    }

    /** xᵀΣ⁻¹x. */
    public double squaredBonus(double[] x) {
        solveTransposed(x, change);
        return LinearKernels.dot(change, change, dimension);
    }

    /** It changes with each update, and the caller must not change it. */
    public double[] factor() {
        return factor;
    }

    public long count() {
        return count;
    }

    public double logDeterminantRatio() {
        return logDeterminantRatio;
    }

    public double potential() {
        return potential;
    }
}
