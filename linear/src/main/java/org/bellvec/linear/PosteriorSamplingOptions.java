package org.bellvec.linear;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.bellvec.learning.Task;
import org.bellvec.linear.posterior.Density;
import org.bellvec.runtime.Require;
import org.bellvec.tabular.UnitScale;

/**
 * The settings of posterior sampling, whose density is p₀(M)·exp(λ·ΣV*(s₁) + Σ[η ln P(s′|s,a) − η̃(R(s,a) − r)²]). Values
 * and rewards are in the world's own units. Immutable: each {@code with} method returns a changed copy.
 */
public final class PosteriorSamplingOptions {
    private final OptionalDouble optimism;
    private final double transitionWeight;
    private final OptionalDouble rewardWeight;
    private final double[] prior;

    private PosteriorSamplingOptions(
            OptionalDouble optimism, double transitionWeight, OptionalDouble rewardWeight, double[] prior) {
        this.optimism = optimism;
        this.transitionWeight = transitionWeight;
        this.rewardWeight = rewardWeight;
        this.prior = prior;
    }

    /** For rewards in [0,1] and scaled to others: λ = 1/(H√T), η = 1, η̃ = 2, and a uniform prior. */
    public static PosteriorSamplingOptions defaults() {
        return new PosteriorSamplingOptions(OptionalDouble.empty(), 1, OptionalDouble.empty(), new double[0]);
    }

    /** Sets λ. One that does not shrink with T can favour a wrong model for ever. */
    public PosteriorSamplingOptions withOptimism(double lambda) {
        return new PosteriorSamplingOptions(
                OptionalDouble.of(Require.nonNegative("lambda", lambda)), transitionWeight, rewardWeight, prior);
    }

    /** Sets η. */
    public PosteriorSamplingOptions withTransitionWeight(double eta) {
        return new PosteriorSamplingOptions(optimism, Require.nonNegative("eta", eta), rewardWeight, prior);
    }

    /** Sets η̃. With λ = 0 and η = 1, the value 1/2σ² gives Bayes' rule for Gaussian rewards. */
    public PosteriorSamplingOptions withRewardWeight(double eta) {
        return new PosteriorSamplingOptions(
                optimism, transitionWeight, OptionalDouble.of(Require.nonNegative("reward weight", eta)), prior);
    }

    /** A number for each model: its prior weight in a finite class, or its Dirichlet concentration in a mixture. */
    public PosteriorSamplingOptions withPrior(double[] weights) {
        Require.positive(
                "sum of the prior",
                Arrays.stream(weights)
                        .map(weight -> Require.nonNegative("prior", weight))
                        .sum());
        return new PosteriorSamplingOptions(optimism, transitionWeight, rewardWeight, weights.clone());
    }

    Density density(Task task, UnitScale scale, int models) {
        return new Density(optimism(task, scale), transitionWeight, rewardWeight(scale), prior(models));
    }

    /** λ, negative where the task minimises. */
    private double optimism(Task task, UnitScale scale) {
        return (task.minimizes() ? -1 : 1)
                * optimism.orElse(1 / (Math.sqrt((double) task.episodes()) * scale.cap(0) * scale.width()));
    }

    /** By default 1/2σ², with the σ that Hoeffding's lemma gives the rewards. */
    private double rewardWeight(UnitScale scale) {
        double sigma = scale.sigma(1) * scale.width();
        return rewardWeight.orElse(1 / (2 * sigma * sigma));
    }

    private double[] prior(int models) {
        if (prior.length != 0 && prior.length != models) {
            throw new IllegalArgumentException("The prior has " + prior.length + " entries for " + models + " models");
        }
        return prior.length == 0 ? DoubleStream.generate(() -> 1).limit(models).toArray() : prior;
    }
}
