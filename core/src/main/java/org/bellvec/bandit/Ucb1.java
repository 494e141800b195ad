package org.bellvec.bandit;

import java.util.List;
import java.util.Map;
import org.bellvec.agents.NamedProvider;
import org.bellvec.agents.Optimism;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.runtime.Radii;

/** UCB1: the mean plus √(2 ln t/n), after one pull of each arm. t counts the rounds of the context. See Auer, Cesa-Bianchi and Fischer (2002). */
public final class Ucb1 extends IndexAgent {
    /** Registers the agent. */
    public static final class Provider extends NamedProvider {
        public Provider() {
            super("ucb1", Ucb1::new, "preset", "scale");
        }

        @Override
        protected List<String> tuningModels() {
            return List.of("bandit");
        }
    }

    private static final double PRACTICAL_SCALE = 0.35;

    private final double sigma;
    private final boolean proven;
    private long episodes;
    private double loggedRounds;
    private double logTerm;

    private Ucb1(Parameters parameters, Task task) {
        super(parameters, task);
        Optimism optimism = Optimism.of(parameters);
        proven = optimism.theory() && optimism.scale() == 1 && scale.sigma(0) == 0;
        sigma = optimism.scale() * (optimism.theory() ? 1 : PRACTICAL_SCALE) * scale.sigma(1);
    }

    /** The radius at δ = t⁻⁴. */
    @Override
    double index(double pulls, double sum, double rounds) {
        if (pulls == 0) {
            return Double.POSITIVE_INFINITY;
        }
        if (rounds != loggedRounds) {
            loggedRounds = rounds;
            logTerm = 4 * StrictMath.log(rounds);
        }
        return sum / pulls + Radii.subGaussian(sigma, pulls, logTerm);
    }

    @Override
    public void startEpisode(int context) {
        episodes++;
    }

    /** An arm with gap Δ is pulled at most 8 ln T/Δ² + 1 + π²/3 times in expectation. The bound takes the worst gaps. */
    @Override
    public Map<String, Double> diagnostics() {
        double arms = (double) world.states() * world.actions();
        double rounds = (double) Math.max(1, episodes);
        double bound = Math.sqrt(32 * arms * rounds * StrictMath.log(rounds)) + (1 + Math.PI * Math.PI / 3) * arms;
        return proven ? Map.of("regretBound", scale.width() * bound) : Map.of();
    }
}
