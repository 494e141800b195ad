package org.bellvec.linear.posterior;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bellvec.linear.MixtureMdp;
import org.bellvec.linear.regression.Gram;
import org.bellvec.model.Model;

/** The data's log likelihood as a function of a mixture's weights, from counts of distinct steps and a quadratic form. */
final class MixtureLikelihood {
    private record Step(int step, int state, int action, int next, boolean ended) {}

    private final List<Model> bases;
    private final boolean stationary;
    private final double transitionWeight;
    private final double rewardWeight;
    private final Object2IntOpenHashMap<Step> indices = new Object2IntOpenHashMap<>();
    private final DoubleArrayList counts = new DoubleArrayList();
    private final List<double[]> probabilities = new ArrayList<>();

    /** Σ(Rᵢ − r)(Rⱼ − r). The weights sum to 1, so the squared error is their quadratic form in it. */
    private final double[][] errorProducts;

    /** Σ PᵢPⱼ/P̄², with P̄ the bases' mean: the curvature of the transitions' term at equal weights. */
    private final double[][] probabilityProducts;

    private final double[] errors;
    private double unexplained;

    MixtureLikelihood(MixtureMdp family, double transitionWeight, double rewardWeight) {
        bases = family.bases();
        stationary = family.steps().isEmpty();
        this.transitionWeight = transitionWeight;
        this.rewardWeight = rewardWeight;
        errorProducts = new double[bases.size()][bases.size()];
        probabilityProducts = new double[bases.size()][bases.size()];
        errors = new double[bases.size()];
        indices.defaultReturnValue(-1);
    }

    void add(int step, int state, int action, double reward, int next, boolean ended) {
        for (int j = 0; j < errors.length; j++) {
            errors[j] = bases.get(j).reward(step, state, action) - reward;
        }
        addOuter(errorProducts, errors, 1);
        Step key = new Step(stationary ? 0 : step, state, action, next, ended);
        int index = indices.getInt(key);
        if (index < 0) {
            double[] byBase = bases.stream()
                    .mapToDouble(base -> Hypotheses.likelihood(base, step, state, action, next, ended))
                    .toArray();
            if (Arrays.stream(byBase).sum() == 0) {
                unexplained++;
                return;
            }
            index = counts.size();
            indices.put(key, index);
            counts.add(0);
            probabilities.add(byBase);
        }
        counts.elements()[index]++;
        double sum = 0;
        for (double probability : probabilities.get(index)) {
            sum += probability;
        }
        addOuter(probabilityProducts, probabilities.get(index), sum / errors.length);
    }

    private static void addOuter(double[][] products, double[] vector, double unit) {
        for (int i = 0; i < vector.length; i++) {
            double scaled = vector[i] / unit / unit;
            for (int j = 0; j < vector.length; j++) {
                products[i][j] += scaled * vector[j];
            }
        }
    }

    /** An entry of minus the Hessian of {@link #log}, at equal weights. */
    double curvature(int i, int j) {
        return transitionWeight * probabilityProducts[i][j] + 2 * rewardWeight * errorProducts[i][j];
    }

    /** All weights must be above 0. */
    double log(double[] weights) {
        double transitions = 0;
        for (int i = 0; i < counts.size(); i++) {
            transitions +=
                    counts.getDouble(i) * StrictMath.log(Gram.dot(probabilities.get(i), weights, weights.length));
        }
        double squaredError = 0;
        for (int i = 0; i < weights.length; i++) {
            squaredError += weights[i] * Gram.dot(errorProducts[i], weights, weights.length);
        }
        return transitionWeight * transitions - rewardWeight * squaredError;
    }

    double unexplained() {
        return unexplained;
    }
}
