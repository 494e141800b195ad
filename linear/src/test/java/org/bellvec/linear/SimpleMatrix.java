package org.bellvec.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** λI + Σxxᵀ, summed plainly and solved afresh by EJML's LU decomposition. */
final class SimpleMatrix {
    private final DMatrixRMaj matrix;

    SimpleMatrix(int dimension, double lambda) {
        matrix = CommonOps_DDRM.identity(dimension);
        CommonOps_DDRM.scale(lambda, matrix);
    }

    void addOuter(double[] x) {
        CommonOps_DDRM.multAddTransB(new DMatrixRMaj(x), new DMatrixRMaj(x), matrix);
    }

    double[] solve(double[] b) {
        DMatrixRMaj solution = new DMatrixRMaj(b.length, 1);
        assertThat(CommonOps_DDRM.solve(matrix, new DMatrixRMaj(b), solution)).isTrue();
        return solution.data;
    }

    double bonus(double[] x) {
        return Math.sqrt(dot(x, solve(x)));
    }

    double logDeterminant() {
        return Math.log(CommonOps_DDRM.det(matrix));
    }

    static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(k -> a[k] * b[k]).sum();
    }
}
