package org.bellvec.planning.recipe;

import java.util.Arrays;
import java.util.Objects;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.Status;
import org.bellvec.runtime.Memory;
import org.jspecify.annotations.Nullable;

/** The answer of a solve that was interrupted before it had proven anything. It reads no transition. */
final class Unsolved {
    private Unsolved() {}

    /** Without a given policy, it takes each state's lowest action. */
    static Answer of(Model model, Query criterion, Settings options, @Nullable Policy given) {
        boolean reach = criterion.kind() == Query.Kind.REACH;
        double[] middle = new double[model.states()];
        if (reach) {
            Arrays.setAll(middle, state -> criterion.sign() * (criterion.isTarget(state) ? 1 : 0.5));
        }
        int steps = options.firstStepOnly() ? 1 : criterion.horizon().orElse(1);
        Memory.requireHeap("The solution", 8.0 * steps);
        double[][] values = new double[criterion.horizon().isPresent() ? steps + 1 : 1][];
        Arrays.fill(values, middle);
        double error = reach ? 0.5 + 8 * Rounding.ROUNDOFF : Double.POSITIVE_INFINITY;
        return new Answer(
                model,
                criterion,
                options.resources(),
                values,
                new double[criterion.isAverage() ? model.states() : 0],
                Objects.requireNonNullElseGet(given, () -> lowestActions(model, steps)),
                new Guarantee(options.method(), Status.INTERRUPTED, 0, error, reach ? 1 : error));
    }

    private static Policy lowestActions(Model model, int steps) {
        int[][] actions = new int[model.steps().isPresent() ? steps : 1][model.states()];
        for (int each = 0; each < actions.length; each++) {
            int step = each;
            Arrays.setAll(
                    actions[step],
                    state -> model.actionCount(step, state) == 0 ? Policy.NO_ACTION : model.action(step, state, 0));
        }
        return model.steps().isPresent()
                ? new ActionTable(model.states(), actions)
                : new ActionTable(model.states(), actions[0]);
    }
}
