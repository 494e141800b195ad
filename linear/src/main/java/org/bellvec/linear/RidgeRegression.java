package org.bellvec.linear;

import static org.bellvec.simd.LinearKernels.PANEL;

import java.util.Arrays;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.linear.regression.Gram;
import org.bellvec.linear.regression.Panels;
import org.bellvec.simd.LinearKernels;

/**
 * Least squares with a penalty λ‖w‖², updated one sample at a time: w = Σ⁻¹Σxy, where Σ = λI + Σxxᵀ.
 *
 * <p>An update costs O(d²), by the Sherman–Morrison formula and a Givens update of Σ's Cholesky factor. Bonuses come from
 * the factor, so collinear features do them no harm unless λ is below about 1e-20 of their squares. A vector of the wrong length, or with an entry that is
 * not finite or is past 1e100, throws {@link IllegalArgumentException} and changes nothing. Not thread-safe.
 */
public final class RidgeRegression {
    private final LinearKernels kernels;
    private final Gram gram;
    private final double[] weightedTargets;
    private final double[] weights;
    private final double[] panel;
    private final double[] solved;
    private final double[] norms = new double[PANEL];
    private boolean fitted = true;

    private RidgeRegression(int dimension, double lambda, Kernels choice) {
        kernels = Sweeper.resolve(choice).linear();
        gram = new Gram(dimension, lambda, kernels);
        weightedTargets = new double[dimension];
        weights = Gram.newVector(dimension);
        panel = new double[dimension * PANEL];
        solved = new double[panel.length];
    }

    /** A regression without samples, on the automatic kernels. */
    public static RidgeRegression of(int dimension, double lambda) {
        return of(dimension, lambda, Kernels.AUTO);
    }

    /** The same on the given kernels. No result depends on them. */
    public static RidgeRegression of(int dimension, double lambda, Kernels kernels) {
        return new RidgeRegression(dimension, lambda, kernels);
    }

    /** Adds a sample. */
    public void add(double[] x, double y) {
        if (!Double.isFinite(y)) {
            throw new IllegalArgumentException("The target is " + y);
        }
        gram.add(checked(x));
        for (int i = 0; i < x.length; i++) {
            weightedTargets[i] += x[i] * y;
        }
        fitted = false;
    }

    /** ⟨w, x⟩. */
    public double predict(double[] x) {
        return gram.dot(checked(x), fit());
    }

    /** A copy of w. */
    public double[] weights() {
        return Arrays.copyOf(fit(), gram.dimension);
    }

    private double[] fit() {
        if (!fitted) {
            gram.solve(weightedTargets, weights);
            fitted = true;
        }
        return weights;
    }

    /** √(xᵀΣ⁻¹x): how little the samples say about the direction x. */
    public double bonus(double[] x) {
        return Math.sqrt(gram.cholesky.squaredBonus(checked(x)));
    }

    /** Writes the bonus of each vector to {@code out}, several times as fast as one by one. */
    public void bonuses(double[][] vectors, double[] out) {
        if (out.length < vectors.length) {
            throw new IllegalArgumentException(
                    "There is room for " + out.length + " of " + vectors.length + " bonuses");
        }
        for (int first = 0; first < vectors.length; first += PANEL) {
            int count = Math.min(PANEL, vectors.length - first);
            for (int lane = 0; lane < count; lane++) {
                Panels.setLane(panel, lane, checked(vectors[first + lane]));
            }
            kernels.squaredNorms(panel, gram.dimension, gram.cholesky.factor(), solved, norms);
            for (int lane = 0; lane < count; lane++) {
                out[first + lane] = Math.sqrt(norms[lane]);
            }
        }
    }

    /** ln det(Σ/λ). */
    public double logDeterminantRatio() {
        return gram.cholesky.logDeterminantRatio();
    }

    /** The elliptical potential Σ min(1, bonus²), each taken before its sample was added. It is at most 2 ln det(Σ/λ). */
    public double potential() {
        return gram.cholesky.potential();
    }

    private double[] checked(double[] x) {
        if (x.length != gram.dimension) {
            throw new IllegalArgumentException("The vector has " + x.length + " features, not " + gram.dimension);
        }
        int fault = Gram.faultIn(x);
        if (fault >= 0) {
            throw new IllegalArgumentException("Feature " + fault + " is " + x[fault]);
        }
        return x;
    }
}
