package org.bellvec.bandit;

import java.util.List;
import org.bellvec.agents.NamedProvider;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.RandomStream;
import org.bellvec.runtime.Ziggurat;

/**
 * Thompson sampling. Bounded rewards get a Beta posterior from a uniform prior, and one between the ends of the range
 * counts as a coin with that bias. Rewards with Gaussian noise get a Gaussian posterior from a flat prior, whose variance
 * covers both the noise and a coin with the arm's mean. See Thompson (1933).
 */
public final class Thompson extends IndexAgent {
    /** Registers the agent. */
    public static final class Provider extends NamedProvider {
        public Provider() {
            super("thompson", Thompson::new);
        }

        @Override
        protected List<String> tuningModels() {
            return List.of();
        }
    }

    private final RandomStream random;
    private final double noise;
    private final Index drawnIndex = this::draw;
    private int drawnContext = -1;
    private int drawnSlot;

    private Thompson(Parameters parameters, Task task) {
        super(parameters, task);
        random = new RandomStream(task.options().seed(), "thompson", 0);
        noise = scale.sigma(0);
    }

    @Override
    public void startEpisode(int context) {
        drawnContext = context;
        drawnSlot = bestArm(context, drawnIndex);
    }

    private double draw(double pulls, double sum, double rounds) {
        if (noise == 0) {
            return Draws.beta(1 + sum, 1 + pulls - sum, random);
        }
        if (pulls == 0) {
            return Double.POSITIVE_INFINITY;
        }
        double bias = (1 + Math.clamp(sum, 0, pulls)) / (2 + pulls);
        return sum / pulls + Math.sqrt((noise * noise + bias * (1 - bias)) / pulls) * Ziggurat.gaussian(random);
    }

    /** The posterior mean, which serves the contexts that this round did not draw for. */
    @Override
    double index(double pulls, double sum, double rounds) {
        return noise == 0 || pulls == 0 ? (1 + sum) / (2 + pulls) : sum / pulls;
    }

    @Override
    protected int slot(int step, int context) {
        return context == drawnContext ? drawnSlot : super.slot(step, context);
    }

    @Override
    protected void learn(int step, int context, int slot, double reward, int next) {
        super.learn(step, context, slot, noise > 0 ? reward : random.nextDouble() < reward ? 1 : 0, next);
    }
}
