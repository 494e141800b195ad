package org.bellvec.linear.regression;

import java.util.random.RandomGenerator;
import org.bellvec.runtime.Ziggurat;
import org.bellvec.simd.Block;
import org.bellvec.simd.InverseFactorKernels;
import org.bellvec.simd.LinearKernels;

/**
 * Σ = λI + Σxxᵀ as the inverse of its Cholesky factor, which rotations update in O(d²) (Carlson, "Fast triangular formulation of the square
 * root filter", 1973). Σ itself is never formed: with nearly identical vectors, rounding would swallow λ.
 *
 * <p>It is faster than a {@link Cholesky} factor, and serves agents that explore. In a direction that n samples have never spanned, a
 * solution can be off by 10⁻⁸·n times the bonus there, which would be too much for weights that are used without one.
 */
public final class InverseCholesky extends GramFactor {
    private final InverseFactorKernels kernels;
    private final double[] factor;
    private final double[] given;
    private final double[] change;
    private final double[] scratch = new double[InverseFactorKernels.SCRATCH];
    private double latestBonus;

    public InverseCholesky(int dimension, double lambda, LinearKernels kernels) {
        super(dimension, lambda);
        this.kernels = kernels.inverseFactors();
        factor = InverseFactorKernels.newFactor(dimension, lambda);
        given = new double[Block.padded(dimension)];
        change = Gram.newVector(dimension);
    }

    @Override
    double rotateIn(double[] x) {
        latestBonus = kernels.rotateIn(factor, dimension, padded(x), change, scratch);
        return latestBonus;
    }

    private double[] padded(double[] x) {
        System.arraycopy(x, 0, given, 0, dimension);
        return given;
    }

    /** The v for which Σ⁻¹ fell by vvᵀ in the latest {@link #add}, until the next {@link #draw}. */
    public double[] fall() {
        return change;
    }

    /** xᵀΣ⁻¹x of the latest x, before it was added. */
    public double latestSquaredBonus() {
        return latestBonus;
    }

    /** Writes Σ⁻¹b to a {@link Gram#newVector}. */
    public void solve(double[] b, double[] out) {
        kernels.solve(factor, dimension, padded(b), out, scratch);
    }

    /** A draw from N(0, Σ⁻¹), as a {@link Gram#newVector}. It is valid until the next call of any method. */
    public double[] draw(RandomGenerator random) {
        for (int k = 0; k < dimension; k++) {
            given[k] = Ziggurat.gaussian(random);
        }
        kernels.multiplyTransposed(factor, dimension, given, change);
        return change;
    }

    /** It changes with each update, and the caller must not change it. */
    public double[] factor() {
        return factor;
    }
}
