package org.bellvec.agents;

import java.util.Objects;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Agent;
import org.bellvec.learning.Task;
import org.bellvec.model.Environment;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardRange;
import org.bellvec.runtime.Memory;
import org.bellvec.tabular.Steps;
import org.bellvec.tabular.TrustingAgent;
import org.bellvec.tabular.UnitScale;

/** Lets an agent think in slots and in rewards from 0 to 1, whatever the world's actions, units and endings are. */
public abstract class TabularAgent implements Agent, TrustingAgent {
    /** In place of a next state: nothing follows. */
    protected static final int END = -1;

    protected final Environment world;
    protected final int horizon;
    protected final UnitScale scale;
    private final RewardRange range;
    private final Policy greedy = this::greedyAction;

    protected TabularAgent(Parameters parameters, Task task) {
        world = task.environment();
        horizon = task.horizon();
        range = world.rewardRange();
        Steps.requireFits(world, horizon, task.minimizes());
        scale = UnitScale.of(world, horizon, task.minimizes(), parameters.number("cap"));
    }

    /** The index, among the state's actions, of the one that the agent prefers. The state has one. */
    protected abstract int slot(int step, int state);

    protected abstract void learn(int step, int state, int slot, double reward, int next);

    /** For an agent whose own memory follows what it sees. A run ends by listing its whole policy, and must not fail only then. */
    final void requireRoom(int layers) {
        Memory.requireHeap(
                "The agent and its policy",
                horizon * (8.0 * world.states() + 512) + layers * (4.0 * world.states() + 1024));
    }

    protected final int greedyAction(int step, int state) {
        return world.actionCount(step, state) == 0 ? Policy.NO_ACTION : world.action(step, state, slot(step, state));
    }

    @Override
    public int actingSlot(int step, int state) {
        return slot(step, state);
    }

    @Override
    public final int act(int step, int state) {
        return world.actionCount(step, state) == 0
                ? Policy.NO_ACTION
                : world.action(step, state, actingSlot(step, state));
    }

    @Override
    public final void observe(int step, int state, int action, double reward, int next, boolean done) {
        int slot = Steps.checkedSlot(world, range, Objects.checkIndex(step, horizon), state, action, reward, next);
        observeChecked(step, state, slot, reward, next, Steps.ends(world, step, next, done));
    }

    @Override
    public final void observeChecked(int step, int state, int slot, double reward, int next, boolean ends) {
        learn(step, state, slot, scale.reward(reward), ends ? END : next);
    }

    @Override
    public Policy policy() {
        return greedy;
    }
}
