package org.bellvec.model;

import java.util.random.RandomGenerator;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.Require;

/** How a sampled reward is drawn around the reward that a model lists. It changes no expectation. Immutable. */
public final class RewardNoise {
    private static final RewardNoise NONE = new RewardNoise(false, 0);
    private static final RewardNoise BERNOULLI = new RewardNoise(true, 0);

    private final boolean bernoulli;
    private final double sigma;

    private RewardNoise(boolean bernoulli, double sigma) {
        this.bernoulli = bernoulli;
        this.sigma = sigma;
    }

    /** Each transition pays what it lists. */
    public static RewardNoise none() {
        return NONE;
    }

    /** Each transition pays 1 with the probability that it lists as its reward, and otherwise 0. */
    public static RewardNoise bernoulli() {
        return BERNOULLI;
    }

    /** Adds Gaussian noise with this standard deviation. */
    public static RewardNoise gaussian(double sigma) {
        return new RewardNoise(false, Require.nonNegative("noise's sigma", sigma));
    }

    /** Whether each transition pays what it lists. */
    public boolean isNone() {
        return !bernoulli && sigma == 0;
    }

    /** The sum of {@code count} independent rewards with this mean, in constant time. */
    public double drawSum(double mean, long count, RandomGenerator random) {
        if (bernoulli) {
            return (double) Draws.binomial(count, mean, random);
        }
        double draws = (double) count;
        return sigma == 0 ? draws * mean : draws * mean + sigma * Math.sqrt(draws) * Draws.gaussian(random);
    }

    RewardRange around(ModelSummary summary) {
        RewardRange listed = RewardRange.of(summary.lowestReward(), summary.highestReward());
        if (bernoulli && (listed.lowest() < 0 || listed.highest() > 1)) {
            throw new IllegalArgumentException(
                    "Bernoulli rewards need means in [0, 1], and the model's are in " + listed);
        }
        return bernoulli ? RewardRange.of(0, 1) : listed.withNoise(sigma);
    }

    @Override
    public String toString() {
        return bernoulli ? "bernoulli" : sigma == 0 ? "none" : "gaussian:sigma=" + sigma;
    }
}
