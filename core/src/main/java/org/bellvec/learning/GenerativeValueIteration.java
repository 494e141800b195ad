package org.bellvec.learning;

import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import org.bellvec.model.Model;
import org.bellvec.model.RewardRange;
import org.bellvec.model.Simulator;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.Radii;
import org.bellvec.runtime.RandomStream;
import org.bellvec.runtime.Require;
import org.bellvec.tabular.Pairs;
import org.bellvec.tabular.UnitScale;

/**
 * Draws n outcomes of every step, state and action, and plans on them by backward induction. It needs O(HSA) memory. A
 * {@link Model}'s counts are drawn as one multinomial a row, so its cost does not depend on n. Thread-safe. See Azar, Munos and Kappen (2013).
 */
public final class GenerativeValueIteration {
    /** Two proofs of one guarantee. The formulas are for rewards in [0,1], and are scaled to the simulator's range. */
    public enum Analysis {
        /** Through the ℓ₁ error of each row: n ≥ 2H⁴(S ln 2 + ln(HSA/δ))/ε². */
        COARSE,
        /** Through Hoeffding's bound on each expectation: n ≥ 2H⁴ ln(4HSA/δ)/ε². */
        REFINED
    }

    /** Counts up to here are exact as doubles. */
    private static final long MOST_SAMPLES = 1L << 53;

    private final Simulator simulator;
    private final Criterion criterion;
    private final int horizon;
    private final RewardRange range;
    private final UnitScale scale;

    private GenerativeValueIteration(Simulator simulator, Criterion criterion) {
        horizon = criterion
                .horizon()
                .orElseThrow(() -> new IllegalArgumentException(
                        "generative-vi needs a horizon. q-learning also has a discounted form"));
        CheckedSampler.requireFits(simulator, criterion);
        this.simulator = simulator;
        this.criterion = criterion;
        range = simulator.rewardRange();
        scale = new UnitScale(
                range, UnitScale.canEnd(simulator), horizon, criterion.minimizes(), OptionalDouble.empty());
    }

    /** For a finite horizon, with or without a discount. */
    public static GenerativeValueIteration of(Simulator simulator, Criterion criterion) {
        return new GenerativeValueIteration(simulator, criterion);
    }

    /** The ε for which n samples make the policy ε-optimal, from every state, with probability 1 − δ. */
    public double guarantee(long samples, double delta, Analysis analysis) {
        double n = (double) Require.count("number of samples", samples);
        double events = (double) horizon * simulator.states() * simulator.actions();
        double logTerm = StrictMath.log(events / Require.probability("delta", delta))
                + StrictMath.log(2) * (analysis == Analysis.COARSE ? Math.max(2, simulator.states()) : 2);
        return 2.0 * horizon * scale.width() * Radii.subGaussian(scale.sigma(horizon), n, logTerm);
    }

    /** The least n whose {@link #guarantee} is ε. */
    public long samplesFor(double epsilon, double delta, Analysis analysis) {
        double ratio = guarantee(1, delta, analysis) / Require.positive("epsilon", epsilon);
        double samples = Math.ceil(ratio * ratio);
        if (samples > (double) MOST_SAMPLES) {
            throw new IllegalArgumentException(
                    "That guarantee needs " + samples + " samples, and the limit is 2^53. Raise epsilon");
        }
        return Math.max(1, (long) samples);
    }

    /**
     * Draws and plans.
     *
     * @throws CancellationException if the thread is interrupted
     */
    public Estimate learn(long samples, RunOptions options) {
        if (Require.count("number of samples", samples) > MOST_SAMPLES) {
            throw new IllegalArgumentException("The number of samples must be at most 2^53, not " + samples);
        }
        Pairs pairs = new Pairs(simulator, horizon, Double.BYTES);
        double[][] q = pairs.newTable(horizon);
        EmpiricalBackup backup = new EmpiricalBackup(simulator, range, criterion, samples);
        double[] later = new double[simulator.states()];
        for (int step = horizon - 1; step >= 0; step--) {
            double[] values = new double[later.length];
            for (int state = 0; state < values.length; state++) {
                RandomStream random =
                        new RandomStream(options.seed(), "generative-vi", (long) step * values.length + state);
                int first = pairs.first(step, state);
                for (int pair = first; pair < pairs.first(step, state + 1); pair++) {
                    q[step][pair] = backup.of(step, state, simulator.action(step, state, pair - first), later, random);
                }
                int best = pairs.bestSlot(q[step], step, state);
                values[state] = best < 0 ? 0 : possible(step, q[step][first + best]);
                options.progress()
                        .onProgress("Learning", (horizon - 1 - step + (double) state / values.length) / horizon);
            }
            later = values;
        }
        return new Estimate(simulator, criterion, pairs, q, samples);
    }

    /** The guarantee needs bounded values, which unbounded noise would not give. */
    private double possible(int step, double value) {
        if (range.sigma() == 0) {
            return value;
        }
        double steps = 0;
        for (int later = step; later < horizon; later++) {
            steps = 1 + criterion.discount() * steps;
        }
        double sign = criterion.minimizes() ? -1 : 1;
        double lowest = sign * scale.worldValue(horizon - 1, 0);
        return Math.clamp(value, steps * lowest, steps * (lowest + scale.width()));
    }
}
