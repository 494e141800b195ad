package org.bellvec.agents;

import java.util.Map;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.runtime.RandomStream;
import org.bellvec.runtime.Require;
import org.bellvec.runtime.Ziggurat;
import org.bellvec.simd.Block;
import org.bellvec.simd.CountedRows;

/**
 * Tabular randomised least-squares value iteration (Russo, "Worst-case regret bounds for exploration via randomized value
 * functions", 2019): plan on the empirical model, with Gaussian noise added to each reward afresh for each episode.
 *
 * <p>In episode k the paper's noise has the variance σ²/(n + 1), with σ² = ½SH³ ln(2HSAk). It has counts for each step, a
 * mean of 0 for an untried pair, and no clipping.
 */
public final class TabularRlsvi extends ModelBasedAgent {
    /** Registers the agent. The module with features extends it. */
    public static class Provider extends NamedProvider {
        public Provider() {
            super("rlsvi", TabularRlsvi::new, "preset", "scale", "sigma", "counts", "cap");
        }
    }

    /** Its radius is the noise's standard deviation. It was tuned, and proves nothing. */
    private static final Confidence PRACTICAL = new Confidence(0.2, 0.2, 2);

    private final Optimism optimism;

    /** Whether the noise is the paper's, with its σ or the user's. */
    private final boolean plain;

    private final RandomStream random;
    private double sigma;
    private long episodeKey;

    private TabularRlsvi(Parameters parameters, Task task) {
        super(
                parameters,
                task,
                Optimism.of(parameters).theory() ? Counts.PER_STEP : Counts.POOLED,
                0,
                !isPlain(parameters));
        optimism = Optimism.of(parameters);
        if (optimism.theory() && parameters.has("sigma")) {
            throw new IllegalArgumentException("rlsvi: preset=theory sets 'sigma' itself");
        }
        plain = isPlain(parameters);
        sigma = Require.nonNegative("sigma", parameters.number("sigma", 0)) / scale.width();
        random = new RandomStream(task.options().seed(), "rlsvi", 0);
        if (!plain) {
            PRACTICAL.setUp(bonus);
            bonus.lowestValue = 0;
        }
    }

    private static boolean isPlain(Parameters parameters) {
        return Optimism.of(parameters).theory() || parameters.has("sigma");
    }

    @Override
    public void startEpisode(int state) {
        if (optimism.theory()) {
            double cells = (double) horizon * world.states();
            double logTerm = StrictMath.log(2 * cells * world.actions() * (double) (episodes + 1));
            sigma = horizon * Math.sqrt(cells * logTerm / 2) * 2 * scale.sigma(1);
        }
        episodeKey = random.nextLong();
        super.startEpisode(state);
    }

    /** Steps that share their counts share their noise. */
    @Override
    void renew(CountedRows rows) {
        double[] figures = rows.figures;
        for (int lane = 0; lane < Block.SLICE; lane++) {
            double normal = Double.isNaN(figures[CountedRows.REWARDS + lane])
                    ? 0
                    : optimism.scale() * Ziggurat.gaussian(random);
            if (plain) {
                figures[CountedRows.OFFSETS + lane] =
                        normal * sigma / Math.sqrt(figures[CountedRows.VISITS + lane] + 1);
            } else {
                figures[CountedRows.WEIGHTS + lane] = normal;
            }
        }
        super.renew(rows);
    }

    /** Where nothing is known, the noise makes every action as likely. */
    @Override
    protected int slot(int step, int state) {
        int slot = planned(step, state);
        return slot != SeenRows.UNPLANNED
                ? slot
                : Math.floorMod(
                        RandomStream.key(episodeKey, (long) step * world.states() + state),
                        world.actionCount(step, state));
    }

    @Override
    public Map<String, Double> diagnostics() {
        return Map.of("drawnValue", startValue());
    }
}
