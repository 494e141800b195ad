package org.bellvec.bounds;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.bellvec.runtime.Require;

/**
 * The classical concentration inequalities, each stated for the mean of n samples. For a sum, divide the deviation by n.
 * All are one-sided until {@link Bound#twoSided} is called. Thread-safe.
 */
public final class Bounds {
    private static final double LN_2 = StrictMath.log(2);

    private Bounds() {}

    /** For samples that are never negative: E X/(E X + ε), whatever n is. */
    public static Bound markov(double mean) {
        Require.nonNegative("mean", mean);
        return new Bound((n, epsilon) -> mean / (mean + epsilon), Optional.empty());
    }

    /** For uncorrelated samples: σ²/nε² on both sides, and Cantelli's σ²/(σ² + nε²) on one. */
    public static Bound chebyshev(double variance) {
        Require.nonNegative("variance", variance);
        Tail both = (n, epsilon) -> variance / epsilon / epsilon / n;
        return new Bound((n, epsilon) -> 1 / (1 + 1 / both.probability(n, epsilon)), Optional.of(both));
    }

    /**
     * For independent copies: the minimum over λ ≥ 0 of exp(n(ψ(λ) − λε)). Two-sided, it adds the tail from ψ(−λ).
     *
     * @param psi ln E exp(λ(X − E X)), or a convex upper bound on it; +∞ or NaN where it is not finite
     */
    public static Bound chernoff(DoubleUnaryOperator psi) {
        Tail upper = (n, epsilon) -> StrictMath.exp(-n * CramerTransform.of(psi, epsilon));
        Tail lower =
                (n, epsilon) -> StrictMath.exp(-n * CramerTransform.of(lambda -> psi.applyAsDouble(-lambda), epsilon));
        return new Bound(upper, Optional.of(upper.plus(lower)));
    }

    /** Chernoff's bound for coin flips of mean p: exp(−n·KL(p + ε ‖ p)). */
    public static Bound bernoulli(double mean) {
        Require.probability("mean", mean);
        Tail upper = (n, epsilon) -> StrictMath.exp(-n * divergence(mean, 1 - mean, epsilon));
        Tail lower = (n, epsilon) -> StrictMath.exp(-n * divergence(1 - mean, mean, epsilon));
        return new Bound(upper, Optional.of(upper.plus(lower)));
    }

    private static double divergence(double p, double q, double epsilon) {
        // The slack keeps ε = 0.1 at p = 0.9 possible, although 1 − 0.9 rounds to less.
        if (epsilon > q + Math.ulp(1.0)) {
            return Double.POSITIVE_INFINITY;
        }
        return epsilon >= q
                ? -StrictMath.log(p)
                : (p + epsilon) * StrictMath.log1p(epsilon / p) + (q - epsilon) * StrictMath.log1p(-epsilon / q);
    }

    /** For independent samples with ψ(λ) ≤ λ²σ²/2, Gaussian ones included: exp(−nε²/2σ²). */
    public static Bound subGaussian(double sigma) {
        Require.nonNegative("sigma", sigma);
        return symmetric(gaussianTail(sigma, 0));
    }

    /** Hoeffding's lemma: a variable in an interval of this length is sub-Gaussian with σ = range/2. */
    public static double sigmaOfRange(double range) {
        return Require.nonNegative("range", range) / 2;
    }

    /** For independent samples, each in an interval of this length: exp(−2nε²/range²). */
    public static Bound hoeffding(double range) {
        return subGaussian(sigmaOfRange(range));
    }

    /** The same with a range for each sample. It holds where n is the number of ranges, or they repeat in full. */
    public static Bound hoeffding(double[] ranges) {
        return hoeffding(rootMeanSquare("range", ranges));
    }

    /**
     * For independent samples: exp(−nε²/(2σ² + 2Rε/3)).
     *
     * @param variance σ², the mean of their variances
     * @param deviation R, the furthest that any can be from its own mean
     */
    public static Bound bernstein(double variance, double deviation) {
        Require.nonNegative("variance", variance);
        Require.nonNegative("deviation", deviation);
        return symmetric((n, epsilon) -> StrictMath.exp(-n * epsilon / (2 * variance / epsilon + 2 * deviation / 3)));
    }

    /** Azuma–Hoeffding, for martingale differences of size at most R: exp(−nε²/2R²). */
    public static Bound azuma(double deviation) {
        return subGaussian(Require.nonNegative("deviation", deviation));
    }

    /** The same with a size for each difference. It holds where n is their number, or they repeat in full. */
    public static Bound azuma(double[] deviations) {
        return azuma(rootMeanSquare("deviation", deviations));
    }

    /** For the worst of a finite class of functions into [0,1], by the union bound: |F|·exp(−2nε²). */
    public static Bound finiteClass(double functions) {
        if (!(functions >= 1 && functions < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("The number of functions must be at least 1, not " + functions);
        }
        return symmetric(gaussianTail(0.5, StrictMath.log(functions)));
    }

    /** For the worst of all functions from S points into [0,1], by a grid: (⌊1/grid⌋ + 1)^S·exp(−2n(ε − 2·grid)²). */
    public static Bound gridCover(long points, double grid) {
        Require.count("number of points", points);
        Require.positive("grid", grid);
        Tail onGrid = gaussianTail(0.5, (double) points * StrictMath.log(Math.floor(1 / grid) + 1));
        return symmetric((n, epsilon) -> epsilon <= 2 * grid ? 1 : onGrid.probability(n, epsilon - 2 * grid));
    }

    /** For the same, directly, which is ½‖p̂ − p‖₁: 2^S·exp(−2nε²). That covers both sides. */
    public static Bound totalVariation(long points) {
        Tail tail = gaussianTail(0.5, (double) Require.count("number of points", points) * LN_2);
        return new Bound(tail, Optional.of(tail));
    }

    /** With regret cT^(1−α), a uniformly drawn past policy is ε-optimal in expectation after (c/ε)^(1/α) episodes. */
    public static double regretToSamples(double constant, double alpha, double epsilon) {
        Require.positive("constant", constant);
        Require.share("exponent", Require.positive("exponent", alpha));
        return StrictMath.pow(constant / Require.positive("epsilon", epsilon), 1 / alpha);
    }

    /** Exploring for cε^(−p) episodes and then committing has regret 2c^(1/(1+p))·T^(p/(1+p)) at the best ε. */
    public static double samplesToRegret(double constant, double power, long episodes) {
        Require.positive("constant", constant);
        Require.positive("exponent", power);
        double total = (double) Require.count("number of episodes", episodes);
        return 2 * StrictMath.pow(constant, 1 / (1 + power)) * StrictMath.pow(total, power / (1 + power));
    }

    private static Tail gaussianTail(double sigma, double logEvents) {
        return (n, epsilon) -> StrictMath.exp(logEvents - n * (epsilon / sigma) * (epsilon / sigma) / 2);
    }

    private static Bound symmetric(Tail tail) {
        return new Bound(tail, Optional.of(tail.plus(tail)));
    }

    private static double rootMeanSquare(String name, double[] values) {
        Require.count("number of samples", values.length);
        double norm = 0;
        for (double value : values) {
            norm = StrictMath.hypot(norm, Require.nonNegative(name, value));
        }
        return norm / Math.sqrt(values.length);
    }
}
