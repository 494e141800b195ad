package org.bellvec.agents;

import java.util.Map;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.runtime.Radii;

/**
 * Optimistic Q-learning: the rate (H + 1)/(H + n), and the bonus c√(H³ι/n).
 *
 * <p>The squared weights of n targets sum to at most 2H/n, so they concentrate as n/2H independent samples do. Azuma's
 * inequality then gives optimism at c = 1.
 */
public final class OptimisticQ extends OnlineQLearning {
    /** Registers the agent. */
    public static final class Provider extends NamedProvider {
        public Provider() {
            super("optimistic-q", OptimisticQ::new, "preset", "scale", "cap", "delta");
        }
    }

    /** In place of ι. It was tuned, and proves nothing. */
    private static final double PRACTICAL_LOG_TERM = 1e-5;

    private final Optimism optimism;
    private final double logTerm;
    private int start;

    private OptimisticQ(Parameters parameters, Task task) {
        super(parameters, task);
        optimism = Optimism.of(parameters);
        logTerm = optimism.theory() ? optimism.logTerm(task) : PRACTICAL_LOG_TERM;
        fill(_ -> Double.POSITIVE_INFINITY);
    }

    @Override
    public void startEpisode(int state) {
        start = state;
    }

    @Override
    double rate(double n) {
        return (horizon + 1.0) / (horizon + n);
    }

    @Override
    double bonus(int step, double n) {
        double sigma = scale.sigma(scale.cap(optimism.theory() ? 0 : step));
        return optimism.scale() * Radii.subGaussian(sigma, n / (2.0 * horizon), logTerm);
    }

    @Override
    public Map<String, Double> diagnostics() {
        return Map.of("optimisticValue", scale.worldValue(0, value(0, start)));
    }
}
