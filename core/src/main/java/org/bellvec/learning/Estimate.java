package org.bellvec.learning;

import org.bellvec.model.Policy;
import org.bellvec.model.Simulator;
import org.bellvec.planning.ActionValues;
import org.bellvec.planning.Criterion;
import org.bellvec.tabular.Pairs;

/** Action values that were learned from a simulator, and their greedy policy. Immutable. */
public final class Estimate implements ActionValues {
    private final Simulator simulator;
    private final Criterion criterion;
    private final Pairs pairs;
    private final double[][] table;
    private final long samples;
    private final Policy policy;

    /** Takes over a table in which higher is better. */
    Estimate(Simulator simulator, Criterion criterion, Pairs pairs, double[][] table, long samples) {
        this.simulator = simulator;
        this.criterion = criterion;
        this.pairs = pairs;
        this.table = table;
        this.samples = samples;
        int[][] actions = new int[table.length][simulator.states()];
        for (int step = 0; step < table.length; step++) {
            for (int state = 0; state < simulator.states(); state++) {
                int slot = pairs.bestSlot(table[step], step, state);
                actions[step][state] = slot < 0 ? Policy.NO_ACTION : simulator.action(step, state, slot);
            }
        }
        policy = criterion.horizon().isPresent() ? Policy.of(actions) : Policy.of(actions[0]);
    }

    /** The estimated value of an action. A discounted criterion ignores the step. */
    @Override
    public double q(int step, int state, int action) {
        int kept = criterion.horizon().isPresent() ? step : 0;
        int slot = simulator.indexOfAction(kept, state, action);
        if (slot < 0) {
            throw new IllegalArgumentException("State " + state + " has no action " + action);
        }
        return (criterion.minimizes() ? -1 : 1) * table[kept][pairs.first(kept, state) + slot] + 0.0;
    }

    /** The estimated value of a state: that of its best action, or 0 if it has none. */
    public double value(int step, int state) {
        int action = policy.action(step, state);
        return action == Policy.NO_ACTION ? 0 : q(step, state, action);
    }

    /** The greedy policy, which takes the lowest action on a tie. */
    public Policy policy() {
        return policy;
    }

    /** How many outcomes were drawn for each step, state and action. */
    public long samples() {
        return samples;
    }
}
