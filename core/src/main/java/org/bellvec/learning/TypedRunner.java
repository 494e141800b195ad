package org.bellvec.learning;

import java.util.random.RandomGenerator;
import org.bellvec.model.RewardRange;
import org.bellvec.model.TypedEnvironment;
import org.bellvec.runtime.Require;
import org.bellvec.tabular.Steps;

/** Plays an agent in a world whose states are objects. */
final class TypedRunner<S> {
    private final TypedEnvironment<S> world;
    private final RewardRange range;
    private final TypedAgent<S> agent;
    private final int horizon;
    private final Episodes episodes;

    TypedRunner(TypedEnvironment<S> world, TypedAgent<S> agent, int horizon, RunOptions options) {
        Require.count("horizon", horizon);
        this.world = world;
        this.agent = agent;
        this.horizon = horizon;
        range = world.rewardRange();
        episodes = new Episodes(options, false);
    }

    Curve run(long count) {
        episodes.play(count, this::playEpisode);
        return episodes.curve();
    }

    private void playEpisode(RandomGenerator random) {
        S state = world.reset(random);
        episodes.requireNo(state == null ? "the state is null" : null, 0);
        agent.startEpisode(state);
        for (int step = 0; step < horizon; step++) {
            Episodes.beforeStep(step);
            int action = agent.act(step, state);
            if (action < 0 || action >= world.actions() || !world.allows(step, state, action)) {
                episodes.requireNo("the agent took action " + action + ", which state " + state + " lacks", step);
            }
            TypedEnvironment.Step<S> taken = world.step(step, state, action, random);
            episodes.requireNo(
                    taken.next() == null ? "the state is null" : Steps.rewardFault(range, taken.reward()), step);
            agent.observe(step, state, action, taken.reward(), taken.next(), taken.done());
            episodes.earn(taken.reward());
            if (taken.done() || world.truncated()) {
                return;
            }
            state = taken.next();
        }
    }
}
