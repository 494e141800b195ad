package org.bellvec.linear.regression;

import static org.bellvec.simd.LinearKernels.PANEL;

import java.util.ArrayList;
import java.util.List;
import org.bellvec.simd.LinearKernels;

/** The features of many states: dense ones in panels for the kernels, and sparse ones as their non-zeros. */
final class FeatureRows {
    private final int dimension;
    private final LinearKernels kernels;
    private final List<double[]> panels = new ArrayList<>();
    private final List<FeatureVector> sparse = new ArrayList<>();
    private int count;

    FeatureRows(int dimension, LinearKernels kernels) {
        this.dimension = dimension;
        this.kernels = kernels;
    }

    void add(FeatureVector row) {
        if (row.indices() != null) {
            sparse.add(row);
        } else {
            if (count % PANEL == 0) {
                panels.add(new double[dimension * PANEL]);
            }
            Panels.setLane(panels.getLast(), count % PANEL, row.values());
        }
        count++;
    }

    /** Writes each row's product with each action's weights to {@code out[action]}, which has room for whole panels. */
    void multiply(double[][] weights, double[][] out) {
        for (int i = 0; i < panels.size(); i++) {
            for (int action = 0; action < weights.length; action++) {
                kernels.dot(panels.get(i), dimension, weights[action], out[action], i * PANEL);
            }
        }
        for (int row = 0; row < sparse.size(); row++) {
            for (int action = 0; action < weights.length; action++) {
                out[action][row] = sparse.get(row).dot(weights[action]);
            }
        }
    }

    /** φᵀΣ⁻¹φ of each row. */
    double[] squaredBonuses(Gram gram) {
        double[] out = Gram.newVector(count);
        double[] solved = new double[panels.isEmpty() ? 0 : dimension * PANEL];
        double[] norms = new double[PANEL];
        for (int i = 0; i < panels.size(); i++) {
            kernels.squaredNorms(panels.get(i), dimension, gram.cholesky.factor(), solved, norms);
            System.arraycopy(norms, 0, out, i * PANEL, PANEL);
        }
        for (int row = 0; row < sparse.size(); row++) {
            out[row] = gram.squaredBonus(sparse.get(row));
        }
        return out;
    }
}
