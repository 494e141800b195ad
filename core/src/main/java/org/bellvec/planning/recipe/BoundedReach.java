package org.bellvec.planning.recipe;

import java.util.function.Function;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Policy;

/** Reachability within a horizon: a finite horizon on a copy of the model that ends, and pays 1, on entering the target. */
final class BoundedReach implements Recipe {
    private final Problem problem;

    BoundedReach(Problem problem) {
        this.problem = problem;
    }

    @Override
    public Answer solve() {
        return run(Recipe::solve);
    }

    @Override
    public Answer evaluate(Policy policy) {
        return run(recipe -> recipe.evaluate(policy));
    }

    /** The copy keeps each state's actions, so policies fit both. */
    private Answer run(Function<Recipe, Answer> task) {
        if (problem.criterion.isRobust()) {
            // Its operators already pay for entering the target.
            return task.apply(new FiniteHorizon(problem)).asSolutionOf(problem);
        }
        Query plain = Query.sum(problem.horizon(), 1).minimizing(problem.criterion.minimizes());
        try (Model copy = paying(
                        problem.model,
                        problem.criterion,
                        problem.options.resources().forCopies());
                Problem paid = new Problem(copy, plain, problem.options)) {
            return task.apply(new FiniteHorizon(paid)).asSolutionOf(problem);
        }
    }

    private static Model paying(Model model, Query criterion, ModelOptions options) {
        ModelBuilder builder = ModelBuilder.streaming(model.states(), model.actions(), options)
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

    private static void addRow(ModelBuilder builder, Model model, Query criterion, int step, int state, int action) {
        if (criterion.isTarget(state) || criterion.isAvoided(state)) {
            builder.ending(state, action, state, 1, criterion.isTarget(state) ? 1 : 0);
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
