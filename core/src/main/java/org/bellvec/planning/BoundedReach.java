package org.bellvec.planning;

import java.util.function.BiFunction;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Model;

/** Reachability within a horizon: a finite horizon on a copy of the model that ends, and pays 1, on entering the target. */
final class BoundedReach {
    private BoundedReach() {}

    /** The planner is given the copy and its criterion. The copy keeps each state's actions, so policies fit both. */
    static Solution run(Problem problem, BiFunction<Model, Criterion, Solution> planner) {
        Criterion plain = Criterion.finiteHorizon(problem.horizon());
        try (Model copy = paying(problem.model, problem.criterion)) {
            return planner.apply(copy, problem.criterion.minimizes() ? plain.minimized() : plain)
                    .asSolutionOf(problem);
        }
    }

    private static Model paying(Model model, Criterion criterion) {
        ModelBuilder builder = ModelBuilder.streaming(model.states(), model.actions())
                .stateLabels(model.stateLabels())
                .actionLabels(model.actionLabels());
        for (int step = 0; step < model.steps().orElse(1); step++) {
            if (model.steps().isPresent()) {
                builder.step(step);
            }
            for (int state = 0; state < model.states(); state++) {
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    addRow(builder, model, criterion, step, state, model.action(step, state, slot));
                }
            }
        }
        return builder.build();
    }

    private static void addRow(
            ModelBuilder builder, Model model, Criterion criterion, int step, int state, int action) {
        if (criterion.isTarget(state)) {
            builder.ending(state, action, state, 1, 1);
            return;
        }
        model.forEachTransition(step, state, action, (next, probability, _, done) -> {
            if (done || criterion.isTarget(next)) {
                builder.ending(state, action, next, probability, criterion.isTarget(next) ? 1 : 0);
            } else {
                builder.transition(state, action, next, probability);
            }
        });
    }
}
