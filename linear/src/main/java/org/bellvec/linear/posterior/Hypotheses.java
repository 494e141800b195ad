package org.bellvec.linear.posterior;

import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.model.Environment;
import org.bellvec.model.Model;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Require;
import org.bellvec.tabular.Steps;

/** Checks of the models and weights that stand for what a world might be. */
public final class Hypotheses {
    private Hypotheses() {}

    /** Refuses a model whose states, steps or actions are not the world's. */
    public static void requireLike(Environment world, List<? extends Model> models, int steps) {
        Require.count("number of models", models.size());
        for (int i = 0; i < models.size(); i++) {
            Model model = models.get(i);
            if (model.states() != world.states() || model.steps().orElse(Integer.MAX_VALUE) < steps) {
                throw new IllegalArgumentException(
                        "Model " + (i + 1) + " must have " + world.states() + " states, and cover " + steps + " steps");
            }
            for (int step = 0; step < (world.steps().isEmpty() && model.steps().isEmpty() ? 1 : steps); step++) {
                for (int state = 0; state < world.states(); state++) {
                    if (!sameActions(world, model, step, state)) {
                        throw new IllegalArgumentException("Model " + (i + 1) + " differs in the actions of state '"
                                + model.stateLabels().name(state) + "'");
                    }
                }
            }
        }
    }

    private static boolean sameActions(Environment a, Environment b, int step, int state) {
        return a.actionCount(step, state) == b.actionCount(step, state)
                && IntStream.range(0, a.actionCount(step, state))
                        .allMatch(slot -> a.action(step, state, slot) == b.action(step, state, slot));
    }

    /** The probability that a model gives to an observed step. */
    static double likelihood(Model model, int step, int state, int action, int next, boolean ended) {
        CompensatedSum sum = new CompensatedSum();
        model.forEachTransition(step, state, action, (successor, probability, _, done) -> {
            if (successor == next && Steps.ends(model, step, successor, done) == ended) {
                sum.add(probability);
            }
        });
        return sum.value();
    }
}
