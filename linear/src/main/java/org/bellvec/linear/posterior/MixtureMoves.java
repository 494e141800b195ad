package org.bellvec.linear.posterior;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bellvec.runtime.Ziggurat;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/**
 * Symmetric random moves on the simplex, sized by the curvature of the log posterior: short where the data have shown much,
 * and long where they have shown nothing. A move between two bases can follow a face of the simplex, and a move of all of
 * them a narrow ridge.
 */
final class MixtureMoves {
    /** In standard deviations: the best length for a Gaussian (Gelman, Roberts and Gilks, 1996). */
    private static final double LONG = 2.4;

    /** For a posterior that is pressed against a face, and so narrower than its curvature says. */
    private static final double SHORT = 0.6;

    private final MixtureLikelihood likelihood;
    private final double[] priorCurvature;
    private final int last;
    private final CholeskyDecompositionInner_DDRM cholesky = new CholeskyDecompositionInner_DDRM(true);

    /** Of the curvature in all weights but the last, which makes up their sum. */
    private final DMatrixRMaj factor;

    private final double[] change;
    private boolean factored;

    MixtureMoves(MixtureLikelihood likelihood, double[] concentrations) {
        this.likelihood = likelihood;
        double total = Arrays.stream(concentrations).sum();
        priorCurvature = Arrays.stream(concentrations)
                .map(each -> total * (total + 1) / each)
                .toArray();
        last = concentrations.length - 1;
        factor = new DMatrixRMaj(last, last);
        change = new double[last];
    }

    /** Follows the data so far. It needs two bases or more. */
    void resize() {
        for (int i = 0; i < last; i++) {
            for (int j = 0; j < last; j++) {
                factor.unsafe_set(i, j, curvature(i, j, last));
            }
        }
        factored = cholesky.decompose(factor);
    }

    /** Between the directions that take weight from base {@code from} to i, and to j. */
    private double curvature(int i, int j, int from) {
        double data = likelihood.curvature(i, j)
                - likelihood.curvature(i, from)
                - likelihood.curvature(from, j)
                + likelihood.curvature(from, from);
        return (i == j ? Math.max(0, data) + priorCurvature[i] : data) + priorCurvature[from];
    }

    /** Moves a point in place. It may leave the simplex. */
    void move(double[] point, RandomGenerator random) {
        double length = random.nextInt(2) == 0 ? LONG : SHORT;
        if (factored && random.nextInt(2) == 0) {
            for (int j = 0; j < last; j++) {
                change[j] = length / Math.sqrt(last) * Ziggurat.gaussian(random);
            }
            TriangularSolver_DDRM.solveTranL(factor.data, change, last);
            for (int j = 0; j < last; j++) {
                point[j] += change[j];
                point[last] -= change[j];
            }
            return;
        }
        int from = random.nextInt(point.length);
        int to = (from + 1 + random.nextInt(last)) % point.length;
        double amount = length / Math.sqrt(curvature(to, to, from)) * Ziggurat.gaussian(random);
        point[from] -= amount;
        point[to] += amount;
    }
}
