package org.bellvec.agents;

import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.model.Policy;
import org.bellvec.runtime.RandomStream;
import org.bellvec.runtime.Require;

/**
 * Q-learning from Q = 0 that takes a uniformly random action with probability ε. Its rate H/(H − 1 + n) makes it the
 * ε-greedy bandit, with sample means, at H = 1.
 */
public final class EpsilonGreedy extends OnlineQLearning {
    /** Registers the agent. */
    public static final class Provider extends NamedProvider {
        public Provider() {
            super("epsilon-greedy", EpsilonGreedy::new, "epsilon");
        }
    }

    private static final double TUNED_EPSILON = 0.05;

    private final double epsilon;
    private final RandomStream random;
    private final Policy policy = new Policy() {
        @Override
        public int action(int step, int state) {
            return greedyAction(step, state);
        }

        @Override
        public double probability(int step, int state, int action) {
            int slot = world.indexOfAction(step, state, action);
            return slot < 0
                    ? 0
                    : epsilon / world.actionCount(step, state) + (slot == slot(step, state) ? 1 - epsilon : 0);
        }

        @Override
        public boolean isDeterministic() {
            return epsilon == 0;
        }
    };

    private EpsilonGreedy(Parameters parameters, Task task) {
        super(parameters, task, 2);
        epsilon = Require.share("epsilon", parameters.number("epsilon", TUNED_EPSILON));
        random = new RandomStream(task.options().seed(), "epsilon-greedy", 0);
        fill(scale::ended);
    }

    @Override
    public int actingSlot(int step, int state) {
        return random.nextDouble() < epsilon ? random.nextInt(world.actionCount(step, state)) : slot(step, state);
    }

    @Override
    public Policy policy() {
        return policy;
    }

    @Override
    void update(int step, int state, int pair, double target) {
        move(step, pair, target, horizon / (horizon - 1 + visits[step][pair]));
    }
}
