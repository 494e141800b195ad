package org.bellvec.linear.regression;

import java.util.random.RandomGenerator;
import org.bellvec.runtime.Ziggurat;
import org.bellvec.simd.Block;
import org.bellvec.simd.LinearKernels;

/**
 * Σ = λI + Σxxᵀ as its Cholesky factor, which Givens rotations update in O(d²). Σ itself is never formed: with nearly identical vectors, rounding
 * would swallow λ.
 */
public final class Cholesky extends GramFactor {
    private final LinearKernels kernels;
    private final double[] factor;
    private final double[] rotated;
    private final double[] change;
    private final double[] sums = new double[LinearKernels.ROW_SUMS];

    public Cholesky(int dimension, double lambda, LinearKernels kernels) {
        super(dimension, lambda);
        this.kernels = kernels;
        factor = LinearKernels.newFactor(dimension, lambda);
        rotated = new double[Block.padded(dimension)];
        change = Gram.newVector(dimension);
    }

    @Override
    double rotateIn(double[] x) {
        System.arraycopy(x, 0, rotated, 0, dimension);
        return kernels.rotateIn(factor, dimension, rotated);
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
        kernels.solveTransposed(factor, dimension, out);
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
}
