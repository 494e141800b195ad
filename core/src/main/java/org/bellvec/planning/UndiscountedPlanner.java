package org.bellvec.planning;

import org.bellvec.graph.Graph;
import org.bellvec.model.Policy;
import org.jspecify.annotations.Nullable;

/** Total reward, reachability and average reward: turns a problem into a graph, and the graph's solution back. */
final class UndiscountedPlanner {
    private final Problem problem;
    private final Graph graph;
    private final Effort effort;
    private final GraphSolution found;
    private double[] bias = {};

    private UndiscountedPlanner(Problem problem, @Nullable Policy policy, boolean withBias) {
        this.problem = problem;
        graph = CriterionGraph.of(problem, policy);
        effort = new Effort(problem.options);
        if (problem.criterion.kind() == Criterion.Kind.AVERAGE) {
            AverageReward average = new AverageReward(graph, problem.options, effort);
            found = average.solution();
            bias = withBias ? average.settleBias(problem.options) : bias;
        } else {
            found = TotalReward.solve(problem, graph, effort);
        }
    }

    static Solution solve(Problem problem) {
        UndiscountedPlanner planner = new UndiscountedPlanner(problem, null, true);
        int[] slots = BackwardInduction.firstSlots(problem, 0);
        for (int state = 0; state < problem.states(); state++) {
            int pair = planner.found.pairs()[state];
            slots[state] =
                    slots[state] < 0 || pair == Graph.NONE ? slots[state] : pair - planner.graph.firstPair(state);
        }
        return planner.solution(
                new ActionTable(problem.states(), problem.toActions(0, slots)), 2 * planner.found.error());
    }

    static Solution evaluate(Problem problem, Policy policy) {
        UndiscountedPlanner planner = new UndiscountedPlanner(problem, policy, true);
        return planner.solution(policy, planner.distanceBelowOptimum());
    }

    /** No single sweep bounds it here, so the model is solved. A policy can have values where the optimum has none. */
    private double distanceBelowOptimum() {
        GraphSolution best;
        try {
            best = new UndiscountedPlanner(problem, null, false).found;
        } catch (IllegalArgumentException undefined) {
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

    private Solution solution(Policy policy, double policyLoss) {
        boolean reach = problem.criterion.kind() == Criterion.Kind.REACH;
        double sign = problem.criterion.sign();
        double[] values = found.values();
        double largest = 0;
        for (int state = 0; state < problem.states(); state++) {
            if (reach) {
                values[state] = sign * (problem.criterion.isTarget(state) ? 1 : Math.clamp(sign * values[state], 0, 1));
            }
            largest = Math.max(largest, Double.isFinite(values[state]) ? Math.abs(values[state]) : 0);
        }
        double widest = reach ? 1 : Double.POSITIVE_INFINITY;
        double error = Math.min(found.error(), widest);
        Status status =
                error <= problem.options.tolerance(Math.max(0, largest - error)) ? Status.CONVERGED : effort.failure();
        Method method = problem.options.method() == Method.VALUE_ITERATION ? Method.VALUE_ITERATION : Method.AUTO;
        Proof proof = new Proof(method, status, effort.iterations(), error, Math.min(policyLoss, widest));
        return new Solution(problem, new double[][] {values}, bias, policy, proof);
    }
}
