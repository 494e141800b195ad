package org.bellvec.planning.recipe;

import org.bellvec.model.Model;
import org.bellvec.model.RewardFunction;
import org.bellvec.runtime.Memory;

/** A checked copy of a table of rewards for a model's pairs, the same at every step. */
public final class OtherRewards implements RewardFunction {
    private final Model model;
    /** At s·actions + a. */
    private final double[] rewards;

    public OtherRewards(Model model, double[][] table, int index) {
        this.model = model;
        if (table.length != model.states()) {
            throw new IllegalArgumentException(
                    "Reward table " + index + " has " + table.length + " rows, for " + model.states() + " states");
        }
        long pairs = (long) model.states() * model.actions();
        Memory.grownCapacity("A reward table", pairs, Double.BYTES);
        rewards = new double[(int) pairs];
        for (int state = 0; state < table.length; state++) {
            if (table[state].length != model.actions()) {
                throw new IllegalArgumentException("Reward table " + index + " has " + table[state].length
                        + " entries in row " + state + ", for " + model.actions() + " actions");
            }
            for (int step = 0; step < model.steps().orElse(1); step++) {
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    take(state, model.action(step, state, slot), table[state], index);
                }
            }
        }
    }

    private void take(int state, int action, double[] row, int index) {
        if (!Double.isFinite(row[action])) {
            throw new IllegalArgumentException("Reward table " + index + " has " + row[action] + " for state "
                    + model.stateLabels().name(state) + ", action "
                    + model.actionLabels().name(action));
        }
        rewards[state * model.actions() + action] = row[action];
    }

    @Override
    public double reward(int step, int state, int action, int next) {
        return rewards[state * model.actions() + action];
    }
}
