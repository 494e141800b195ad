package org.bellvec.linear;

import java.util.Map;
import org.bellvec.linear.lsvi.Exploration;
import org.bellvec.linear.regression.Gram;
import org.bellvec.linear.regression.InverseCholesky;
import org.bellvec.simd.LinearQ;
import org.bellvec.tabular.UnitScale;

/**
 * λ and β of LSVI-UCB. The practical β grows as √ln t, so that a neglected direction is tried again, and follows the range of
 * the step's targets, which is far below that of the return where states soon forget the past.
 */
final class LsviTuning implements Exploration {
    // These were tuned.
    static final double PRACTICAL_LAMBDA = 0.01;
    private static final double OF_RANGE = 0.67;

    /** In episodes. A short run cannot earn back much exploration, and a long one revisits its early choices. */
    private static final double SLOW_START = 100;

    /** The least β, as a share of the highest value. An unseen direction's bonus is β/√λ, which must reach that value. */
    private static final double OF_CAP = 0.1;

    private final LsviUcbOptions options;
    private final int dimension;
    private final long budget;
    private final UnitScale scale;

    /** The proof's β by step, for returns in [0,1]; empty in the practical preset. */
    private final double[] proven;

    private long loggedEpisodes = -1;
    private double growth;

    LsviTuning(LsviUcbOptions options, int dimension, int horizon, long budget, UnitScale scale) {
        Gram.requireFits(dimension, horizon);
        this.options = options;
        this.dimension = dimension;
        this.budget = budget;
        this.scale = scale;
        proven = new double[options.isTheory() ? horizon : 0];
        double later = 0;
        for (int step = proven.length - 1; step >= 0; step--) {
            later = provenBeta(later, horizon);
            proven[step] = options.scale * later;
        }
    }

    @Override
    public double lambda() {
        return options.lambda.orElse(
                options.isTheory() ? options.slack / (options.weightBound * options.weightBound) : PRACTICAL_LAMBDA);
    }

    @Override
    public boolean hasBonus() {
        return true;
    }

    @Override
    public boolean isProven() {
        return options.isTheory();
    }

    @Override
    public void apply(int step, long episodes, double range, InverseCholesky gram, LinearQ q) {
        if (options.beta.isPresent()) {
            q.setBeta(options.scale * options.beta.getAsDouble() / scale.width());
        } else if (options.isTheory()) {
            q.setBeta(proven[step] * scale.cap(0));
        } else {
            if (episodes != loggedEpisodes) {
                loggedEpisodes = episodes;
                growth = Math.sqrt(StrictMath.log1p((double) episodes / SLOW_START));
            }
            q.setBeta(options.scale * Math.max(OF_RANGE * range * growth, OF_CAP * q.cap()));
        }
    }

    @Override
    public Map<String, Double> diagnostics(long episodes, double effectiveDimension) {
        boolean holds = options.isTheory()
                && options.scale >= 1
                && options.lambda.isEmpty()
                && options.beta.isEmpty()
                && !options.lazy;
        if (!holds || episodes == 0) {
            return Map.of();
        }
        double bound = RegretBounds.lsviUcb(episodes, options.delta, effectiveDimension, proven);
        return Map.of("regretBound", bound * scale.cap(0) * scale.width());
    }

    private double provenBeta(double later, int horizon) {
        double carried = (1 + later) * options.slack;
        double logTerm = StrictMath.log(2.0 * horizon / options.delta) + logPacking();
        return 4 * carried / Math.sqrt((double) budget)
                + Math.sqrt(options.slack)
                + Math.sqrt(24 * carried + 12 * logTerm);
    }

    /** Two balls of weights, and one of inverses, whose roots move by at most the root of their distance. */
    private double logPacking() {
        double radius = options.slack / (double) budget;
        double d = dimension;
        return 2 * d * StrictMath.log1p(options.weightBound / radius)
                + d * d * StrictMath.log1p(2 * Math.sqrt(d) / lambda() / (radius * radius));
    }
}
