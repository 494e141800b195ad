package org.bellvec.linear;

import org.bellvec.agents.Optimism;

/** λ and β of LSVI-UCB, for returns in [0,1]. */
record LsviTuning(LsviUcbOptions options, int dimension, long episodes) {
    /** Tuned, as the practical β is. */
    private static final double PRACTICAL_LAMBDA = 0.01;

    double lambda() {
        return options.lambda.orElse(
                options.isTheory() ? options.slack / (options.weightBound * options.weightBound) : PRACTICAL_LAMBDA);
    }

    double delta() {
        return options.delta;
    }

    boolean isProven() {
        return options.isTheory() && options.scale >= 1 && options.lambda.isEmpty();
    }

    double[] betas(int horizon) {
        double[] betas = new double[horizon];
        double later = 0;
        for (int step = horizon - 1; step >= 0; step--) {
            later = options.isTheory() ? provenBeta(later, horizon) : Optimism.PRACTICAL_LSVI_BETA;
            betas[step] = options.scale * later;
        }
        return betas;
    }

    private double provenBeta(double later, int horizon) {
        double carried = (1 + later) * options.slack;
        double logTerm = StrictMath.log(2.0 * horizon / delta()) + logPacking();
        return 4 * carried / Math.sqrt((double) episodes)
                + Math.sqrt(options.slack)
                + Math.sqrt(24 * carried + 12 * logTerm);
    }

    /** Two balls of weights, and one of inverses, whose roots move by at most the root of their distance. */
    private double logPacking() {
        double radius = options.slack / (double) episodes;
        double d = dimension;
        return 2 * d * StrictMath.log1p(options.weightBound / radius)
                + d * d * StrictMath.log1p(2 * Math.sqrt(d) / lambda() / (radius * radius));
    }
}
