package org.bellvec.linear.posterior;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.bellvec.learning.Task;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.Memory;

/**
 * Log weights over a finite class. Steps that a model calls impossible are counted apart, and only the models with the
 * fewest are drawn. That is Bayes' rule while some model has none, and its limit once all would be −∞.
 */
public final class FinitePosterior implements ModelPosterior {
    private final List<Model> models;
    private final List<Solution> solutions;
    private final double optimism;
    private final double transitionWeight;
    private final double rewardWeight;
    private final double[] logWeights;
    private final double[] impossibleSteps;

    public FinitePosterior(Task task, List<Model> models, Density density) {
        this.models = models;
        optimism = density.optimism();
        transitionWeight = density.transitionWeight();
        rewardWeight = density.rewardWeight();
        double[] prior = density.prior();
        logWeights = Arrays.stream(prior).map(StrictMath::log).toArray();
        impossibleSteps = Arrays.stream(prior)
                .map(weight -> weight > 0 ? 0 : Double.POSITIVE_INFINITY)
                .toArray();
        Memory.requireHeap(
                "The models' solutions",
                12.0 * models.size() * task.horizon() * models.getFirst().states());
        solutions =
                models.stream().map(model -> ModelPosterior.plan(model, task)).toList();
    }

    @Override
    public void add(int step, int state, int action, double reward, int next, boolean ended) {
        for (int i = 0; i < logWeights.length; i++) {
            double error = models.get(i).reward(step, state, action) - reward;
            logWeights[i] += (step == 0 ? optimism * solutions.get(i).value(state) : 0) - rewardWeight * error * error;
            double probability =
                    transitionWeight == 0 ? 1 : Hypotheses.likelihood(models.get(i), step, state, action, next, ended);
            if (probability > 0) {
                logWeights[i] += transitionWeight * StrictMath.log(probability);
            } else {
                impossibleSteps[i]++;
            }
        }
    }

    @Override
    public Policy draw(RandomGenerator random) {
        return solutions.get(Draws.index(weights(), random)).policy();
    }

    @Override
    public double[] weights() {
        double fewest = fewestImpossible();
        double[] weights = new double[logWeights.length];
        Arrays.setAll(weights, i -> impossibleSteps[i] == fewest ? logWeights[i] : Double.NEGATIVE_INFINITY);
        double highest = Arrays.stream(weights).max().orElseThrow();
        Arrays.setAll(weights, i -> StrictMath.exp(weights[i] - highest));
        double sum = Arrays.stream(weights).sum();
        Arrays.setAll(weights, i -> weights[i] / sum);
        return weights;
    }

    private double fewestImpossible() {
        return Arrays.stream(impossibleSteps).min().orElseThrow();
    }

    @Override
    public Map<String, Double> diagnostics() {
        return Map.of("unexplainedSteps", fewestImpossible());
    }
}
