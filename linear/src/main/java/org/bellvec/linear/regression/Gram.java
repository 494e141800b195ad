package org.bellvec.linear.regression;

import static org.bellvec.simd.LinearKernels.PANEL;

import org.bellvec.common.MemoryLimitException;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Require;
import org.bellvec.simd.LinearKernels;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;

/**
 * Σ = λI + Σxxᵀ, as its inverse and its Cholesky factor, both updated in O(d²). Σ itself is never formed: with nearly
 * identical vectors, rounding would swallow λ.
 */
public final class Gram {
    /** Past this condition number the inverse keeps under seven digits, and the factor takes its place. */
    private static final double WORST_CONDITION = 1e9;

    /** Squares and their sums stay finite. */
    private static final double LARGEST_ENTRY = 1e100;

    public final int dimension;
    private final LinearKernels kernels;
    private final int stride;
    private final double[] factor;
    private final double[][] inverse;
    private final double[] change;
    private final double[] rotated;
    private double trace;
    private double largestInverse;
    private long count;
    private long rebuildAt;
    private double logDeterminantRatio;
    private double potential;

    public Gram(int dimension, double lambda, LinearKernels kernels) {
        requireFits(dimension, 1);
        if (!(lambda >= 1 / LARGEST_ENTRY && lambda <= LARGEST_ENTRY)) {
            throw new IllegalArgumentException("Lambda must be from 1e-100 to 1e100, not " + lambda);
        }
        this.dimension = dimension;
        this.kernels = kernels;
        stride = LinearKernels.stride(dimension);
        factor = new double[dimension * stride];
        inverse = new double[LinearKernels.panels(dimension)][dimension * PANEL];
        change = newVector(dimension);
        rotated = new double[stride];
        for (int i = 0; i < dimension; i++) {
            factor[i * stride + i] = Math.sqrt(lambda);
            inverse[i / PANEL][i * PANEL + i % PANEL] = 1 / lambda;
        }
        trace = lambda;
        largestInverse = 1 / lambda;
        rebuildAt = dimension;
    }

    /** Refuses at once unless the heap holds this many instances, and the room to rebuild one. */
    public static void requireFits(int dimension, double instances) {
        Require.count("number of features", dimension);
        double matrix = Double.BYTES * (double) dimension * (dimension + (double) PANEL);
        String job = "Regression on " + dimension + " features";
        Memory.requireHeap(job, (2 * instances + 2) * matrix + 2048 * instances);
        if (matrix > Double.BYTES * (double) Memory.LONGEST_ARRAY) {
            throw new MemoryLimitException(
                    job, matrix, "the largest array", (long) Double.BYTES * Memory.LONGEST_ARRAY);
        }
    }

    /** Zeros, with room for a kernel to write whole panels. */
    public static double[] newVector(int dimension) {
        return new double[LinearKernels.panels(dimension) * PANEL];
    }

    /** The index of an entry that is not finite or is too large to square, or −1. */
    public static int faultIn(double[] x) {
        for (int i = 0; i < x.length; i++) {
            if (!(Math.abs(x[i]) <= LARGEST_ENTRY)) {
                return i;
            }
        }
        return -1;
    }

    /** Returns the v for which the inverse fell by vvᵀ, valid until the next call. */
    public double[] add(double[] x) {
        trace += dot(x, x);
        solve(x, change);
        double squaredBonus = Math.max(0, dot(x, change));
        double share = 1 / Math.sqrt(1 + squaredBonus);
        for (int i = 0; i < dimension; i++) {
            change[i] *= share;
        }
        kernels.subtractOuter(inverse, dimension, change);
        System.arraycopy(x, 0, rotated, 0, dimension);
        kernels.rotateIn(factor, dimension, rotated);
        logDeterminantRatio += StrictMath.log1p(squaredBonus);
        potential += Math.min(1, squaredBonus);
        if (++count == rebuildAt) {
            rebuildAt *= 2;
            rebuildInverse();
        }
        return change;
    }

    /** Removes the drift of the updates. At doubling counts from d, its d³ steps add O(d²) to each. */
    private void rebuildInverse() {
        DMatrixRMaj lower = new DMatrixRMaj(dimension, dimension);
        for (int i = 0; i < dimension; i++) {
            for (int j = i; j < dimension; j++) {
                lower.unsafe_set(j, i, factor[i * stride + j]);
            }
        }
        TriangularSolver_DDRM.invertLower(lower.data, dimension);
        DMatrixRMaj fresh = CommonOps_DDRM.multTransA(lower, lower, null);
        largestInverse = 0;
        for (int i = 0; i < dimension; i++) {
            largestInverse = Math.max(largestInverse, fresh.unsafe_get(i, i));
            for (int j = 0; j < dimension; j++) {
                inverse[i / PANEL][j * PANEL + i % PANEL] = fresh.unsafe_get(i, j);
            }
        }
    }

    /** Writes Σ⁻¹b to a {@link #newVector}. */
    public void solve(double[] b, double[] out) {
        if (trace * largestInverse <= WORST_CONDITION) {
            kernels.multiply(inverse, dimension, b, out);
            return;
        }
        solveTransposed(b, out);
        solveFactor(out);
    }

    /** Multiplies x by the factor's inverse, in place. That gives a standard normal x the covariance Σ⁻¹. */
    public void solveFactor(double[] x) {
        for (int i = dimension - 1; i >= 0; i--) {
            double sum = x[i];
            for (int j = i + 1; j < dimension; j++) {
                sum -= factor[i * stride + j] * x[j];
            }
            x[i] = sum / factor[i * stride + i];
        }
    }

    private void solveTransposed(double[] b, double[] out) {
        System.arraycopy(b, 0, out, 0, dimension);
        for (int i = 0; i < dimension; i++) {
            double solved = out[i] / factor[i * stride + i];
            out[i] = solved;
            for (int j = i + 1; j < dimension; j++) {
                out[j] -= factor[i * stride + j] * solved;
            }
        }
    }

    /** xᵀΣ⁻¹x, from the factor. */
    public double squaredBonus(double[] x) {
        solveTransposed(x, change);
        return dot(change, change);
    }

    /** The same from the inverse, which is quicker: a sparse vector costs the square of its non-zeros. */
    double squaredBonus(FeatureVector x) {
        int[] indices = x.indices();
        if (indices == null || trace * largestInverse > WORST_CONDITION) {
            double[] dense = x.dense(dimension);
            solve(dense, change);
            return Math.max(0, dot(dense, change));
        }
        double sum = 0;
        for (int i = 0; i < indices.length; i++) {
            double[] panel = inverse[indices[i] / PANEL];
            for (int j = 0; j < indices.length; j++) {
                sum += x.values()[i] * x.values()[j] * panel[indices[j] * PANEL + indices[i] % PANEL];
            }
        }
        return Math.max(0, sum);
    }

    public double dot(double[] a, double[] b) {
        return dot(a, b, dimension);
    }

    public static double dot(double[] a, double[] b, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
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
