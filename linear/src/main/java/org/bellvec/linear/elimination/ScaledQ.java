package org.bellvec.linear.elimination;

import java.util.List;
import org.bellvec.model.Environment;
import org.bellvec.model.Policy;
import org.bellvec.planning.ActionValues;
import org.bellvec.tabular.UnitScale;

/** Reads users' Q-functions as values of returns in [0,1], higher being better. */
public record ScaledQ(Environment world, int horizon, UnitScale scale) {
    /** In place of a next state: nothing follows. */
    public static final int END = -1;

    double q(ActionValues f, int step, int state, int action) {
        double value = f.q(step, state, action);
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException(
                    "A Q-function is " + value + " at step " + step + ", state " + state + ", action " + action);
        }
        return scale.value(step, value) / scale.cap(0);
    }

    void writeAll(List<ActionValues> functions, int step, int state, int action, double[] out) {
        for (int i = 0; i < functions.size(); i++) {
            out[i] = q(functions.get(i), step, state, action);
        }
    }

    public int greedyAction(ActionValues f, int step, int state) {
        int best = Policy.NO_ACTION;
        double highest = Double.NEGATIVE_INFINITY;
        for (int slot = 0; slot < world.actionCount(step, state); slot++) {
            int action = world.action(step, state, slot);
            double value = q(f, step, state, action);
            best = value > highest ? action : best;
            highest = Math.max(highest, value);
        }
        return best;
    }

    public double value(ActionValues f, int step, int state) {
        int action = step == horizon || state == END ? Policy.NO_ACTION : greedyAction(f, step, state);
        return action == Policy.NO_ACTION ? scale.ended(step) / scale.cap(0) : q(f, step, state, action);
    }

    /** y = r + max f(s′). */
    double target(ActionValues f, int step, double reward, int next) {
        return scale.reward(reward) / scale.cap(0) + value(f, step + 1, next);
    }
}
