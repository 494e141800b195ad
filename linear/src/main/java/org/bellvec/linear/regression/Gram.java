package org.bellvec.linear.regression;

import static org.bellvec.simd.LinearKernels.PANEL;

import org.bellvec.common.MemoryLimitException;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Require;
import org.bellvec.simd.LinearKernels;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;

/** Σ = λI + Σxxᵀ, as its {@link Cholesky} factor and its inverse, which suits sparse vectors and many right sides. Both are updated in O(d²). */
public final class Gram {
    /** Past this condition number the inverse keeps under seven digits, and the factor takes its place. */
    private static final double WORST_CONDITION = 1e9;

    /** Squares and their sums stay finite. */
    private static final double LARGEST_ENTRY = 1e100;

    public final int dimension;
    public final Cholesky cholesky;
    private final LinearKernels kernels;

    private final double[][] inverse;
    private final double[] change;

    private double largestInverse;

    private long rebuildAt;

    public Gram(int dimension, double lambda, LinearKernels kernels) {
        requireFits(dimension, 1);
        cholesky = new Cholesky(dimension, lambda, kernels);
        this.dimension = dimension;
        this.kernels = kernels;
        inverse = new double[LinearKernels.panels(dimension)][dimension * PANEL];
        change = newVector(dimension);
        for (int i = 0; i < dimension; i++) {
            inverse[i / PANEL][i * PANEL + i % PANEL] = 1 / lambda;
        }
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

    static void requireLambda(double lambda) {
        if (!(lambda >= 1 / LARGEST_ENTRY && lambda <= LARGEST_ENTRY)) {
            throw new IllegalArgumentException("Lambda must be from 1e-100 to 1e100, not " + lambda);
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

    public void add(double[] x) {
        solve(x, change);
        cholesky.add(x);
        double squaredBonus = Math.max(0, dot(x, change));
        double share = 1 / Math.sqrt(1 + squaredBonus);
        for (int i = 0; i < dimension; i++) {
            change[i] *= share;
        }
        kernels.subtractOuter(inverse, dimension, change);

        if (cholesky.count() == rebuildAt) {
            rebuildAt *= 2;
            rebuildInverse();
        }
    }

    /** Removes the drift of the updates. At doubling counts from d, its d³ steps add O(d²) to each. */
    private void rebuildInverse() {
        DMatrixRMaj lower = new DMatrixRMaj(dimension, dimension);
        for (int i = 0; i < dimension; i++) {
            for (int j = i; j < dimension; j++) {
                lower.unsafe_set(j, i, cholesky.factor()[LinearKernels.cellAt(dimension, i, j)]);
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
        if (cholesky.trace() * largestInverse <= WORST_CONDITION) {
            kernels.multiply(inverse, dimension, b, out);
            return;
        }
        cholesky.solve(b, out);
    }

    /** xᵀΣ⁻¹x. A sparse vector costs the square of its non-zeros. */
    double squaredBonus(FeatureVector x) {
        int[] indices = x.indices();
        if (indices == null || cholesky.trace() * largestInverse > WORST_CONDITION) {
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
}
