package org.bellvec.agents;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.tabular.Pairs;

/** Q-learning along the trajectory, with a table for each step. A step costs O(A). */
abstract class OnlineQLearning extends TabularAgent {
    private final Pairs pairs;
    private final double[][] q;
    private final double[][] visits;

    OnlineQLearning(Parameters parameters, Task task) {
        super(parameters, task);
        pairs = new Pairs(world, horizon, 2.0 * Double.BYTES);
        q = pairs.newTable(horizon);
        visits = pairs.newTable(horizon);
    }

    /** Sets the value of the actions that were never tried. */
    final void fill(IntToDoubleFunction byStep) {
        for (int step = 0; step < horizon; step++) {
            Arrays.fill(q[step], byStep.applyAsDouble(step));
        }
    }

    /** The weight of the n-th target; 1 for the first. */
    abstract double rate(double n);

    abstract double bonus(int step, double n);

    @Override
    protected final int slot(int step, int state) {
        return pairs.bestSlot(q[step], step, state);
    }

    final double value(int step, int state) {
        if (step == horizon || state == END || world.actionCount(step, state) == 0) {
            return scale.ended(step);
        }
        return Math.clamp(q[step][pairs.first(step, state) + slot(step, state)], 0, scale.cap(step));
    }

    @Override
    protected final void learn(int step, int state, int slot, double reward, int next) {
        int pair = pairs.first(step, state) + slot;
        double n = ++visits[step][pair];
        double target = reward + value(step + 1, next) + bonus(step, n);
        q[step][pair] = n == 1 ? target : q[step][pair] + rate(n) * (target - q[step][pair]);
    }
}
