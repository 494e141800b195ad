package org.bellvec.learning;

import java.util.random.RandomGenerator;
import org.bellvec.model.Environment;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardRange;
import org.bellvec.model.TypedEnvironment;
import org.bellvec.runtime.RandomStream;
import org.bellvec.tabular.Steps;
import org.bellvec.tabular.TrustingAgent;
import org.bellvec.tabular.UnitScale;
import org.jspecify.annotations.Nullable;

/**
 * Plays an agent in its environment, and measures its regret if that is a {@link Model}. Not thread-safe.
 *
 * <p>An environment that gives an unknown state or a reward outside its range, or an agent that takes an unavailable action or, under exact regret, one that its policy would not, gets an {@link IllegalStateException} that names the episode and step. An interrupt ends the run after the
 * current episode, or drops that episode if it is long, and leaves the flag set.
 */
public final class Runner {
    private final Task task;
    private final Environment world;
    private final RewardRange range;
    private final Agent agent;
    private final @Nullable TrustingAgent trusting;
    private final @Nullable RegretMeter meter;
    private final boolean trustsPolicy;
    private final boolean mayEnd;
    private final Episodes episodes;
    private final RandomStream reservoir;
    private final Outcome outcome = new Outcome();
    private @Nullable Policy drawn;

    private Runner(Task task, Agent agent) {
        this.task = task;
        this.agent = agent;
        trusting = agent instanceof TrustingAgent own ? own : null;
        world = task.environment();
        Steps.requireFits(world, task.horizon(), task.minimizes());
        range = world.rewardRange();
        // Finding out may list all rows, which such an agent has done already.
        mayEnd = trusting == null || UnitScale.canEnd(world);
        boolean measured = task.options().regret() != RunOptions.Regret.NONE;
        meter = measured && world instanceof Model model ? new RegretMeter(model, task) : null;
        trustsPolicy = meter != null && task.options().regret() == RunOptions.Regret.EXACT;
        episodes = new Episodes(task.options(), meter != null);
        reservoir = new RandomStream(task.options().seed(), "reservoir", 0);
    }

    /** Plays all the task's episodes. */
    public static RunResult run(Task task, Agent agent) {
        return of(task, agent).play(task.episodes()).result();
    }

    /**
     * Plays an agent in a world with states of your own type.
     *
     * @return the total reward against the number of episodes
     */
    public static <S> Curve run(
            TypedEnvironment<S> environment, TypedAgent<S> agent, int horizon, long episodes, RunOptions options) {
        return new TypedRunner<>(environment, agent, horizon, options).run(episodes);
    }

    /** A run that has not begun. To measure regret, it solves the model now. */
    public static Runner of(Task task, Agent agent) {
        return new Runner(task, agent);
    }

    /** Plays this many more episodes. Playing T and then T more gives the same bits as playing 2T. */
    public Runner play(long count) {
        episodes.play(count, this::playEpisode);
        return this;
    }

    private void playEpisode(RandomGenerator random) {
        int state = world.reset(random);
        episodes.requireNo(Steps.stateFault(world.states(), state), 0);
        agent.startEpisode(state);
        if (task.options().finalPolicy() == RunOptions.FinalPolicy.DRAWN
                && reservoir.nextDouble() * (double) (episodes.played() + 1) < 1) {
            drawn = PolicyCopy.of(world, task.horizon(), agent.policy());
        }
        double regret = meter == null ? 0 : meter.ofPolicy(state, agent.policy());
        boolean done = world.actionCount(0, state) == 0;
        for (int step = 0; step < task.horizon() && !done; step++) {
            Episodes.beforeStep(step);
            int slot = trusting != null ? trusting.actingSlot(step, state) : checkedSlot(step, state);
            int action = world.action(step, state, slot);
            if (trustsPolicy && !(agent.policy().probability(step, state, action) > 0)) {
                episodes.requireNo(
                        "the agent took action " + action + ", which its policy never takes in state " + state
                                + ". Exact regret rests on the policy",
                        step);
            }
            outcome.set(-1, Double.NaN, false);
            world.step(step, state, action, random, outcome);
            episodes.requireNo(Steps.fault(world.states(), range, outcome.next(), outcome.reward()), step);
            done = mayEnd ? Steps.ends(world, step, outcome.next(), outcome.done()) : outcome.done();
            regret += meter == null ? 0 : meter.ofAction(step, state, action);
            if (trusting != null) {
                trusting.observeChecked(step, state, slot, outcome.reward(), outcome.next(), done);
            } else {
                agent.observe(step, state, action, outcome.reward(), outcome.next(), done);
            }
            episodes.earn(outcome.reward());
            state = outcome.next();
            done |= world.truncated();
        }
        episodes.regret(regret);
    }

    private int checkedSlot(int step, int state) {
        int action = agent.act(step, state);
        int slot = world.indexOfAction(step, state, action);
        if (slot < 0) {
            episodes.requireNo("the agent took action " + action + ", which state " + state + " lacks", step);
        }
        return slot;
    }

    /**
     * The run so far. It copies the policy, and evaluates it if regret is measured.
     *
     * @throws java.util.concurrent.CancellationException if the thread is interrupted, and the copy would take long
     */
    public RunResult result() {
        Policy policy = drawn != null ? drawn : PolicyCopy.of(world, task.horizon(), agent.policy());
        return new RunResult(episodes.curve(), policy, meter == null ? null : meter.judge(policy), agent.diagnostics());
    }
}
