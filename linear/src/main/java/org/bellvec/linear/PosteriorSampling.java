package org.bellvec.linear;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.bellvec.learning.Agent;
import org.bellvec.learning.Task;
import org.bellvec.linear.posterior.FinitePosterior;
import org.bellvec.linear.posterior.Hypotheses;
import org.bellvec.linear.posterior.MixturePosterior;
import org.bellvec.linear.posterior.ModelPosterior;
import org.bellvec.model.Environment;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardRange;
import org.bellvec.runtime.RandomStream;
import org.bellvec.tabular.Steps;
import org.bellvec.tabular.UnitScale;

/**
 * Model-based posterior sampling: each episode, draw a model from the density of {@link PosteriorSamplingOptions}, and play its
 * optimal policy. The models must have the world's states and actions. Not thread-safe. See Strens (2000).
 */
public final class PosteriorSampling implements Agent {
    private final Environment world;
    private final RewardRange range;
    private final int horizon;
    private final ModelPosterior posterior;
    private final RandomStream random;
    private Policy playing;

    private PosteriorSampling(Task task, List<? extends Model> models, Function<UnitScale, ModelPosterior> factory) {
        world = task.environment();
        range = world.rewardRange();
        horizon = task.horizon();
        Steps.requireFits(world, horizon, task.minimizes());
        Hypotheses.requireLike(world, models, horizon);
        posterior = factory.apply(UnitScale.of(world, horizon, task.minimizes(), OptionalDouble.empty()));
        random = new RandomStream(task.options().seed(), "posterior-sampling", 0);
        playing = posterior.draw(random);
    }

    /** Over a finite class. Each model is planned once, and draws are exact. */
    public static PosteriorSampling finite(Task task, List<? extends Model> models, PosteriorSamplingOptions options) {
        return new PosteriorSampling(
                task,
                models,
                scale -> new FinitePosterior(task, List.copyOf(models), options.density(task, scale, models.size())));
    }

    /**
     * Over all {@link MixtureMdp mixtures} of the bases. Draws come from a Metropolis chain, which plans once an episode,
     * and are approximate: see its acceptance rate in {@link #diagnostics}.
     */
    public static PosteriorSampling mixture(Task task, List<? extends Model> bases, PosteriorSamplingOptions options) {
        return new PosteriorSampling(
                task, bases, scale -> new MixturePosterior(task, bases, options.density(task, scale, bases.size())));
    }

    @Override
    public void startEpisode(int state) {
        playing = posterior.draw(random);
    }

    @Override
    public int act(int step, int state) {
        return playing.action(step, state);
    }

    @Override
    public void observe(int step, int state, int action, double reward, int next, boolean done) {
        Steps.checkedSlot(world, range, Objects.checkIndex(step, horizon), state, action, reward, next);
        posterior.add(step, state, action, reward, next, Steps.ends(world, step, next, done));
    }

    @Override
    public Policy policy() {
        return playing;
    }

    /** A number for each model: its posterior probability in a finite class, or its weight in the mixture last drawn. */
    public double[] weights() {
        return posterior.weights();
    }

    /**
     * The number of {@code unexplainedSteps}, which even the best model gives no probability, and which are then left
     * out; and for a mixture, the sampler's {@code acceptanceRate}.
     */
    @Override
    public Map<String, Double> diagnostics() {
        return posterior.diagnostics();
    }
}
