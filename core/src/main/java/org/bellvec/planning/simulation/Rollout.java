package org.bellvec.planning.simulation;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.bellvec.backup.RandomRewards;
import org.bellvec.graph.Choices;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.planning.Simulation;
import org.bellvec.planning.recipe.Query;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.RandomStream;
import org.jspecify.annotations.Nullable;

/**
 * Plays a policy's episodes, each from a random stream of its own. Several take their steps in turn, so that the processor need not
 * wait for one's next state before it starts on another's. It serves one thread.
 */
public final class Rollout {
    /** The most episodes that are played side by side. */
    public static final int ABREAST = 32;

    private static final class Episode {
        final RandomStream random = new RandomStream(0, "", 0);
        int state;
        double sum;
        boolean done;
    }

    private final Model model;
    private final Query criterion;
    private final Policy policy;
    private final int horizon;
    private final long key;
    private final Thread caller;
    private final Outcome outcome = new Outcome();
    private Simulation.@Nullable StepVisitor visitor;
    private final @Nullable UsualRows usual;
    private final RandomRewards.Sampler sampler;
    private final boolean byStep;
    private final boolean hasTargets;
    private final boolean deterministic;
    private final Episode[] episodes =
            Stream.generate(Episode::new).limit(ABREAST).toArray(Episode[]::new);
    private final Episode[] running = new Episode[ABREAST];
    public long steps;
    /** The episodes that were still running at the horizon. */
    public long cut;

    public Rollout(
            Model model,
            Query criterion,
            Policy policy,
            int horizon,
            long seed,
            Thread caller,
            @Nullable UsualRows usual) {
        this.model = model;
        this.criterion = criterion;
        this.policy = policy;
        this.horizon = horizon;
        this.caller = caller;
        this.usual = usual;
        sampler = randomRewards(model).map(RandomRewards::newSampler).orElse(model::sample);
        key = RandomStream.key(seed, "simulation", 0);
        byStep = criterion.horizon().isPresent();
        hasTargets = criterion.lastTarget() >= 0 || criterion.lastAvoided() >= 0;
        deterministic = policy.isDeterministic();
    }

    /** The spread of returns needs the rewards as they fall, where a model would sample their means. */
    static Optional<RandomRewards> randomRewards(Model model) {
        return model.unwrap(RandomRewards.class)
                .filter(rewards ->
                        rewards.rewardSpread() > 0 && model.rewardNoise().isNone());
    }

    /** Plays up to {@link #ABREAST} episodes from the first, and stores their returns under the criterion from {@code at} on. */
    public void play(int first, int count, double[] returns, int at) {
        int left = 0;
        for (int i = 0; i < count; i++) {
            Episode episode = episodes[i];
            episode.random.restart(key, first + (long) i);
            episode.state = model.reset(episode.random);
            episode.sum = 0;
            episode.done = stopsIn(episode.state);
            running[left] = episode;
            left += episode.done ? 0 : 1;
        }
        double weight = 1;
        for (int step = 0; step < horizon && left > 0; step++) {
            if (caller.isInterrupted()) {
                throw new CancellationException("Interrupted during the simulation");
            }
            left = advance(step, weight, left);
            weight *= criterion.discount();
        }
        for (int i = 0; i < count; i++) {
            Episode episode = episodes[i];
            cut += episode.done || (model.steps().isEmpty() && model.actionCount(0, episode.state) == 0) ? 0 : 1;
            returns[at + i] = switch (criterion.kind()) {
                case SUM -> episode.done ? episode.sum : episode.sum + weight * criterion.terminalValue(episode.state);
                case TOTAL, UNTIL -> episode.sum;
                case REACH -> criterion.isTarget(episode.state) ? 1 : 0;
                case AVERAGE -> episode.sum / horizon;
            };
        }
    }

    /** The return of one episode. The visitor sees every step that the model draws, so all of them without usual rows. */
    public double replay(int episode, Simulation.StepVisitor stepVisitor) {
        visitor = stepVisitor;
        double[] earned = new double[1];
        play(episode, 1, earned, 0);
        return earned[0];
    }

    private boolean stopsIn(int state) {
        return hasTargets && criterion.stopsIn(state);
    }

    /** Takes a step in each running episode, and returns how many go on. */
    private int advance(int step, double weight, int count) {
        int stage = byStep ? step : 0;
        int left = count;
        for (int i = count - 1; i >= 0; i--) {
            Episode episode = running[i];
            int state = episode.state;
            int usualAction = usual == null ? Policy.NO_ACTION : usual.action(state);
            if (usualAction == Policy.NO_ACTION && model.actionCount(stage, state) == 0) {
                episode.done = true;
                running[i] = running[--left];
                continue;
            }
            int action = deterministic ? policy.action(stage, state) : draw(stage, state, episode.random.nextDouble());
            boolean ends;
            if (usual != null && action == usualAction && action != Policy.NO_ACTION) {
                int pick = usual.pick(state, episode.random.nextLong());
                int next = usual.next(pick);
                ends = next < 0;
                episode.state = ends ? ~next : next;
                episode.sum += weight * usual.reward(pick);
            } else {
                ends = sample(episode, step, action, weight);
            }
            steps++;
            if (ends || stopsIn(episode.state)) {
                episode.done = true;
                running[i] = running[--left];
            }
        }
        return left;
    }

    /** Lets the model draw the outcome, and returns whether it ends the episode. */
    private boolean sample(Episode episode, int step, int action, double weight) {
        int stage = byStep ? step : 0;
        Choices.slot(model, stage, episode.state, action);
        sampler.sample(stage, episode.state, action, episode.random, outcome);
        if (visitor != null) {
            visitor.visit(step, episode.state, action, outcome);
        }
        episode.sum += weight * outcome.reward();
        episode.state = outcome.next();
        return outcome.done();
    }

    private int draw(int step, int state, double point) {
        double sum = 0;
        int chosen = Policy.NO_ACTION;
        int count = model.actionCount(step, state);
        for (int slot = 0; slot < count; slot++) {
            int action = model.action(step, state, slot);
            double chance = policy.probability(step, state, action);
            chosen = chance > 0 && sum <= point ? action : chosen;
            sum += chance >= 0 ? chance : Double.NaN;
        }
        if (!Distributions.sumsToOne(sum, count, Distributions.SUM_TOLERANCE)) {
            // It words the refusal.
            Choices.forEach(model, policy, step, state, (_, _, _) -> {});
        }
        return chosen;
    }
}
