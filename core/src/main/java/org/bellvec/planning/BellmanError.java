package org.bellvec.planning;

import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.recipe.ActionTable;
import org.bellvec.planning.recipe.Lookahead;
import org.bellvec.planning.recipe.Requirements;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Patience;

/**
 * How far a candidate Q-function f is from satisfying the Bellman equation: f(s,a) − (r + γ·P·f′)(s,a), where f′ is the
 * best of f over the next step's actions. It is 0 everywhere exactly when f is optimal. Immutable if f is.
 */
public final class BellmanError {
    private final Model model;
    private final Criterion criterion;
    private final ActionValues candidate;
    private final double[][] values;
    private final int[][] actions;

    private BellmanError(Model model, Criterion criterion, ActionValues candidate) {
        this.model = model;
        this.criterion = criterion;
        this.candidate = candidate;
        int steps = criterion.horizon().orElse(1);
        Memory.requireHeap("The Bellman error", steps * (12.0 * model.states() + 48));
        values = new double[steps][model.states()];
        actions = new int[steps][model.states()];
        Patience patience = new Patience();
        for (int step = 0; step < steps; step++) {
            for (int state = 0; state < model.states(); state++) {
                patience.check();
                chooseGreedily(step, state);
            }
        }
    }

    /** Asks the candidate for every available pair at every step. */
    public static BellmanError of(Model model, Criterion criterion, ActionValues candidate) {
        Requirements.requireDiagnosable(model, criterion.query);
        return new BellmanError(model, criterion, candidate);
    }

    private void chooseGreedily(int step, int state) {
        actions[step][state] = Policy.NO_ACTION;
        for (int slot = 0; slot < model.actionCount(step, state); slot++) {
            int action = model.action(step, state, slot);
            double q = candidate.q(step, state, action);
            if (!Double.isFinite(q)) {
                throw new IllegalArgumentException(
                        "The candidate is " + q + " at step " + step + ", state " + state + ", action " + action);
            }
            if (slot == 0 || criterion.query.sign() * q > criterion.query.sign() * values[step][state]) {
                values[step][state] = q;
                actions[step][state] = action;
            }
        }
    }

    /** The error of one pair. */
    public double at(int step, int state, int action) {
        double future = Lookahead.expect(model, step, state, action, next -> value(step + 1, next));
        return candidate.q(step, state, action) - (model.reward(step, state, action) + criterion.discount() * future);
    }

    /** The largest absolute error of any pair at any step. */
    public double largest() {
        double largest = 0;
        Patience patience = new Patience();
        for (int step = 0; step < values.length; step++) {
            for (int state = 0; state < model.states(); state++) {
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    patience.check();
                    largest = Math.max(largest, Math.abs(at(step, state, model.action(step, state, slot))));
                }
            }
        }
        return largest;
    }

    /** The policy that follows the candidate, taking the lowest action on a tie. */
    public Policy greedyPolicy() {
        return criterion.horizon().isPresent()
                ? new ActionTable(model.states(), actions)
                : new ActionTable(model.states(), actions[0]);
    }

    double value(int step, int state) {
        if (criterion.horizon().isEmpty()) {
            return values[0][state];
        }
        return step == values.length ? criterion.query.terminalValue(state) : values[step][state];
    }
}
