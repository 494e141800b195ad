package org.bellvec.learning;

import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Patience;
import org.bellvec.tabular.Uninterrupted;

/** How much an episode can lose. */
final class WorstPolicy {
    private WorstPolicy() {}

    /** The distance between the highest and the lowest value of any policy, from the model's start. */
    static double loss(Model model, Task task) {
        Criterion highest = Criterion.finiteHorizon(task.horizon());
        double top = model.holdsCosts() ? highestCost(model, task.horizon()) : value(model, highest, task);
        return Math.max(0, top - value(model, highest.minimized(), task));
    }

    private static double value(Model model, Criterion criterion, Task task) {
        return Uninterrupted.solve(model, criterion, task.options().kernels()).value();
    }

    /** By plain backward induction, since the planners refuse to maximise costs. */
    private static double highestCost(Model model, int horizon) {
        double[] values = new double[model.states()];
        Patience patience = new Patience();
        for (int step = horizon - 1; step >= 0; step--) {
            double[] later = values;
            values = new double[later.length];
            for (int state = 0; state < values.length; state++) {
                patience.spend(model.actionCount(step, state));
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    CompensatedSum q = new CompensatedSum();
                    model.forEachTransition(
                            step,
                            state,
                            model.action(step, state, slot),
                            (next, probability, cost, done) -> q.add(probability * (cost + (done ? 0 : later[next]))));
                    values[state] = slot == 0 ? q.value() : Math.max(values[state], q.value());
                }
            }
        }
        double[] first = values;
        return model.start().mean(state -> first[state]);
    }
}
