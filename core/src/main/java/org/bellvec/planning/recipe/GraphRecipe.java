package org.bellvec.planning.recipe;

import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.bellvec.graph.Choices;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Objective;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.Method;
import org.bellvec.runtime.Interrupted;
import org.bellvec.solver.average.GainSolver;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.solver.reduction.Ranks;
import org.bellvec.solver.shortestpath.ShortestPathSolver;
import org.bellvec.solver.shortestpath.Strategy;
import org.bellvec.solver.shortestpath.WarmStart;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/** What the criteria without a discount or a horizon share: a problem becomes a graph, and the graph's solution the answer. */
public abstract class GraphRecipe implements Recipe {
    final Problem problem;
    final Objective.Goal goal;
    final Strategy strategy;

    GraphRecipe(Problem problem, Objective.Goal goal) {
        this.problem = problem;
        this.goal = goal;
        strategy = switch (problem.options.method()) {
            case VALUE_ITERATION -> Strategy.VALUE_ITERATION;
            case POLICY_ITERATION -> Strategy.POLICY_ITERATION;
            case AUTO, MODIFIED_POLICY_ITERATION, GAUSS_SEIDEL, BACKWARD_INDUCTION -> Strategy.AUTO;
        };
    }

    /** The graph's optimal values. If {@code bias} is not empty, it receives their bias, where the criterion has one. */
    abstract GraphSolution solve(Graph graph, WarmStart start, Driver driver, double[] bias);

    @Override
    public Answer solve() {
        try (Graph graph = problem.graph(goal, null)) {
            double[] bias = newBias();
            GraphSolution found = solve(graph, warmStart(graph), problem.driver, bias);
            Policy policy = problem.policyOf(graph, found.pairs());
            return solution(found, bias, policy, 2 * found.error(), witness(graph, found, policy));
        }
    }

    @Override
    public Answer evaluate(Policy policy) {
        try (Graph chain = problem.graph(goal, policy)) {
            double[] bias = newBias();
            GraphSolution found = solve(chain, fromInitialValues(), problem.driver, bias);
            return solution(found, bias, policy, distanceBelowOptimum(found), witness(chain, found, policy));
        }
    }

    public final Witness witness(Graph graph, GraphSolution found, Policy policy) {
        return problem.witness(found.error(), () -> {
            try (Graph chain = problem.graph(goal, policy)) {
                return new Witness(Ranks.side(chain, found, -1), Ranks.side(graph, found, 1));
            }
        });
    }

    final WarmStart fromInitialValues() {
        if (problem.options.initialValues() == null) {
            return WarmStart.NONE;
        }
        double[] given = problem.importValues(problem.options.initialValues(), "initial values");
        // Biases in continuous time are kept in steps of the uniformised chain.
        double unit =
                problem.criterion.isAverage() ? problem.model.uniformRate().orElse(1) : 1;
        return new WarmStart(state -> state < given.length ? Rounding.saturate(unit * given[state]) : 0, _ -> false);
    }

    /** Policy iteration starts from the initial policy's likeliest actions, and sweeps from its values. */
    private WarmStart warmStart(Graph graph) {
        Policy policy = problem.options.initialPolicy();
        if (policy == null) {
            return fromInitialValues();
        }
        Requirements.requireFits(policy, problem.criterion);
        BitSet preferred = new BitSet();
        for (int state = 0; state < problem.states(); state++) {
            if (graph.pairCount(state) > 0 && problem.model.actionCount(0, state) > 0) {
                preferred.set(graph.firstPair(state) + Choices.slot(problem.model, 0, state, policy.action(0, state)));
            }
        }
        return new WarmStart(strategy == Strategy.POLICY_ITERATION ? null : valuesOf(policy), preferred::get);
    }

    /** Its biases, under the average criterion. Null where its total is not defined. */
    private @Nullable IntToDoubleFunction valuesOf(Policy policy) {
        try (Graph chain = problem.graph(goal, policy)) {
            double[] bias = newBias();
            double[] found = solve(chain, fromInitialValues(), problem.driver.fork(), bias)
                    .values();
            double[] values = bias.length > 0 ? bias : found;
            return state -> Double.isFinite(values[state]) ? values[state] : 0;
        } catch (IllegalArgumentException undefined) {
            return null;
        }
    }

    private double[] newBias() {
        return new double[problem.criterion.isAverage() ? problem.states() : 0];
    }

    /** Null where sweeps over the whole model are not tried, or prove nothing. */
    abstract @Nullable GraphSolution optimumBySweeps();

    /** No single sweep bounds it here, so the model is solved. A policy can have values where the optimum has none. */
    final double distanceBelowOptimum(GraphSolution found) {
        GraphSolution best;
        try {
            best = Objects.requireNonNullElseGet(optimumBySweeps(), () -> {
                try (Graph graph = problem.graph(goal, null)) {
                    return solve(graph, fromInitialValues(), problem.driver.fork(), new double[0]);
                }
            });
        } catch (IllegalArgumentException | Interrupted unknown) {
            return Double.POSITIVE_INFINITY;
        }
        double distance = 0;
        for (int state = 0; state < problem.states(); state++) {
            if (best.values()[state] != found.values()[state]) {
                distance = Math.max(distance, best.values()[state] - found.values()[state]);
            }
        }
        return distance + best.error() + found.error();
    }

    final Answer solution(GraphSolution found, double[] bias, Policy policy, double policyLoss, Witness witness) {
        Method method = switch (strategy) {
            case AUTO -> Method.AUTO;
            case VALUE_ITERATION -> Method.VALUE_ITERATION;
            case POLICY_ITERATION -> Method.POLICY_ITERATION;
        };
        double loss = goal == Objective.Goal.REACH_TARGET ? Math.min(1, policyLoss) : policyLoss;
        Guarantee guarantee = problem.guarantee(method, found.error(), found.magnitude(), loss);
        return new Answer(problem, new double[][] {found.values()}, bias, policy, guarantee.witnessedBy(witness));
    }

    final ShortestPathSolver shortestPathSolver(WarmStart start, Driver driver) {
        return new ShortestPathSolver(strategy, start, driver);
    }

    final GainSolver gainSolver(WarmStart start, Driver driver) {
        return new GainSolver(strategy, start, driver);
    }
}
