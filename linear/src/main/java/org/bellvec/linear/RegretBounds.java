package org.bellvec.linear;

import java.util.Arrays;
import org.bellvec.runtime.Require;

/** The theory's bounds on expected regret, for returns in [0,1], as numbers to show a run beside. Thread-safe. */
public final class RegretBounds {
    private RegretBounds() {}

    /**
     * LSVI-UCB: δT + 2√(d̄HT·Σβ²) + 2Hd̄.
     *
     * @param effectiveDimension d̄, the mean over steps of 2 ln det(Σ/λ)
     * @param betas β for each step
     */
    public static double lsviUcb(long episodes, double delta, double effectiveDimension, double[] betas) {
        double total = (double) Require.count("number of episodes", episodes);
        double squares = Arrays.stream(betas).map(beta -> beta * beta).sum();
        double steps = Require.nonNegative("effective dimension", effectiveDimension) * betas.length;
        return Require.probability("delta", delta) * total + 2 * Math.sqrt(steps * total * squares) + 2 * steps;
    }

    /**
     * Bellman-error UCB: 1 + δT + √(EC·(κHT + δHT² + 4Σβ²)).
     *
     * @param eluder EC(κ)
     * @param thresholds the sum of β² over the episodes
     */
    public static double bellmanUcb(
            long episodes, int horizon, double delta, double eluder, double kappa, double thresholds) {
        double total = (double) Require.count("number of episodes", episodes);
        double errors =
                (Require.nonNegative("kappa", kappa) + Require.probability("delta", delta) * total) * horizon * total
                        + 4 * thresholds;
        return 1 + delta * total + Math.sqrt(Require.nonNegative("eluder coefficient", eluder) * errors);
    }

    /**
     * A bound on a linear MDP's eluder coefficient EC(1): 2Hd·ln(1 + T(BB′)²).
     *
     * @param weightNorm B, a bound on the weights of the Bellman errors
     * @param featureNorm B′, a bound on the features
     */
    public static double linearEluder(
            long episodes, int horizon, int dimension, double weightNorm, double featureNorm) {
        double size =
                Require.nonNegative("weights' norm", weightNorm) * Require.nonNegative("features' norm", featureNorm);
        return 2.0
                * horizon
                * dimension
                * StrictMath.log1p((double) Require.count("number of episodes", episodes) * size * size);
    }
}
