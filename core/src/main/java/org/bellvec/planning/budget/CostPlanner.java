package org.bellvec.planning.budget;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Objective;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.recipe.Answer;
import org.bellvec.planning.recipe.AverageReward;
import org.bellvec.planning.recipe.Problem;
import org.bellvec.planning.recipe.Query;
import org.bellvec.planning.recipe.Recipes;
import org.bellvec.planning.recipe.Settings;
import org.bellvec.solver.average.CommonGain;
import org.bellvec.solver.bound.OdoniBound;
import org.bellvec.solver.driver.Stop;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.solver.shortestpath.WarmStart;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/** Minimises one cost or evaluates a policy in it, and finds no more than its values. */
final class CostPlanner {
    /** On average the values are gains. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Planned(Policy policy, double[] values, double error, Witness witness) {}

    /** On average, each cost's latest relative values, which its next sweeps start from. */
    private final Map<Integer, double[]> relative = new HashMap<>();

    /** The index tells the costs apart. Without a policy it minimises. */
    Planned plan(Model view, Query least, int index, @Nullable Policy given, Settings settings) {
        Settings own = settings.with(copy -> copy.firstStepOnly = given != null);
        if (!least.isAverage()) {
            Answer found = given == null ? Recipes.solve(view, least, own) : Recipes.evaluate(view, least, given, own);
            return new Planned(found.policy(), found.values(), found.errorBound(), found.witness());
        }
        // The planner would also find the bias, and solve the model to bound a given policy's loss.
        try (Problem problem = new Problem(view, least, own)) {
            return sweepForGain(problem, index, given).orElseGet(() -> solveForGain(problem, given));
        }
    }

    private Optional<Planned> sweepForGain(Problem problem, int index, @Nullable Policy given) {
        Bellman bellman = problem.bellman;
        if (!CommonGain.applies(bellman)) {
            return Optional.empty();
        }
        CommonGain sweeps = new CommonGain(
                bellman, given, relative.computeIfAbsent(index, _ -> bellman.newValues()), problem.tolerance);
        if (problem.driver.fork().run(sweeps, problem.tolerance) != Stop.PROVEN) {
            return Optional.empty();
        }
        relative.put(index, sweeps.relative());
        OdoniBound gain = sweeps.bound();
        double[] values = new double[problem.states()];
        Arrays.fill(values, 0.0 - gain.middle());
        return Optional.of(new Planned(
                given == null ? problem.policyOf(sweeps.slots()) : given,
                values,
                gain.error() + 4 * ROUNDOFF * Math.abs(gain.middle()),
                problem.witness(gain.error(), sweeps::witness)));
    }

    private static Planned solveForGain(Problem problem, @Nullable Policy given) {
        try (Graph graph = problem.graph(Objective.Goal.REWARDS, given)) {
            AverageReward recipe = new AverageReward(problem);
            GraphSolution found = recipe.solve(graph, WarmStart.NONE, problem.driver, new double[0]);
            Policy policy = given == null ? problem.policyOf(graph, found.pairs()) : given;
            double[] values =
                    Arrays.stream(found.values()).map(value -> 0.0 - value).toArray();
            return new Planned(
                    policy,
                    values,
                    found.error() + 4 * ROUNDOFF * found.magnitude(),
                    recipe.witness(graph, found, policy));
        }
    }
}
