package org.bellvec.planning.recipe;

import java.util.function.Function;
import org.bellvec.backup.RemoteRows;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;

/** Reachability within a horizon: a finite horizon on its {@link Arrivals}. */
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

    private Answer run(Function<Recipe, Answer> task) {
        if (problem.criterion.isRobust()) {
            // Its operators already pay for entering the target.
            return task.apply(new FiniteHorizon(problem)).asSolutionOf(problem);
        }
        Query plain = Query.sum(problem.horizon(), 1).minimizing(problem.criterion.minimizes());
        Model arrivals = new Arrivals(problem.model, problem.criterion);
        try (Model paying = RemoteRows.of(problem.model)
                        .map(remote -> remote.derive(
                                arrivals,
                                Arrivals.packing(
                                        problem.criterion,
                                        problem.options.resources().memoryLimit())))
                        .orElse(arrivals);
                Problem paid = new Problem(paying, plain, problem.options)) {
            return task.apply(new FiniteHorizon(paid)).asSolutionOf(problem);
        }
    }
}
