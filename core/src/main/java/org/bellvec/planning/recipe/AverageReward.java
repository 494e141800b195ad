package org.bellvec.planning.recipe;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.bellvec.backup.Assumptions;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Objective;
import org.bellvec.graph.Unichain;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Interrupted;
import org.bellvec.simd.Blas;
import org.bellvec.solver.average.CommonGain;
import org.bellvec.solver.average.GainSolver;
import org.bellvec.solver.average.SweptReach;
import org.bellvec.solver.bound.ValueRange;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.Stop;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.solver.reduction.Passage;
import org.bellvec.solver.reduction.Quotient;
import org.bellvec.solver.reduction.Settling;
import org.bellvec.solver.reduction.TopologicalOrder;
import org.bellvec.solver.shortestpath.Strategy;
import org.bellvec.solver.shortestpath.WarmStart;
import org.jspecify.annotations.Nullable;

/**
 * Average reward, state by state. Every policy ends or settles in an end component, so a state's gain is the best mean, over
 * where it settles, of the components' own gains. That choice is a shortest path (Ashok, Chatterjee, Daca, Křetínský and
 * Meggendorfer 2017).
 */
public final class AverageReward extends GraphRecipe {
    /** About what {@link SweptReach} takes. */
    private static final int SWEEPS_TO_SETTLE = 200;

    /** The greedy slots of sweeps over the whole model that have failed. */
    private int @Nullable [] swept;

    public AverageReward(Problem problem) {
        super(problem, Objective.Goal.REWARDS);
    }

    @Override
    public Answer solve() {
        return sweepsFirst() && problem.options.initialPolicy() == null ? solveAsOne() : super.solve();
    }

    private boolean sweepsFirst() {
        return strategy == Strategy.AUTO
                && problem.states() > Strategy.SMALL
                && CommonGain.applies(problem.bellman)
                && !problem.driver.resources().interrupted();
    }

    private CommonGain sweeps(@Nullable Policy policy) {
        problem.bellman.allowAbandoning();
        double[] start = problem.bellman.newValues();
        IntToDoubleFunction given = fromInitialValues().values();
        for (int state = 0; given != null && state < problem.states(); state++) {
            start[state] = given.applyAsDouble(state) - given.applyAsDouble(0);
        }
        return new CommonGain(problem.bellman, policy, start, problem.tolerance.times(0.5));
    }

    @Override
    public Answer evaluate(Policy policy) {
        if (!sweepsFirst()
                || !policy.isDeterministic()
                || problem.model.unwrap(Assumptions.class).isEmpty()) {
            return super.evaluate(policy);
        }
        CommonGain sweeps = sweeps(policy);
        Driver attempt = problem.driver.fork();
        int origin =
                attempt.run(sweeps, problem.tolerance.times(0.5)) == Stop.PROVEN ? originOfBias(policy) : Graph.NONE;
        return origin == Graph.NONE
                ? super.evaluate(policy)
                : adopt(sweeps, attempt, origin, policy, distanceBelowOptimum(gains(sweeps)));
    }

    @Override
    @Nullable
    GraphSolution optimumBySweeps() {
        if (!sweepsFirst()) {
            return null;
        }
        CommonGain sweeps = sweeps(null);
        return problem.driver.fork().run(sweeps, problem.tolerance.times(0.5)) == Stop.PROVEN ? gains(sweeps) : null;
    }

    private static GraphSolution gains(CommonGain sweeps) {
        return new GraphSolution(sweeps.gains(), new int[0], sweeps.bound().error());
    }

    /** Most models have one gain, and a best policy that settles in one place. Sweeps prove that far sooner than the graph is searched. */
    private Answer solveAsOne() {
        CommonGain sweeps = sweeps(null);
        Driver attempt = problem.driver.fork();
        Stop stop = attempt.run(sweeps, problem.tolerance.times(0.5));
        problem.bellman.dropCopies();
        Policy policy = problem.policyOf(sweeps.slots());
        int origin = stop == Stop.PROVEN ? originOfBias(policy) : Graph.NONE;
        if (origin == Graph.NONE && !problem.driver.resources().interrupted()) {
            swept = sweeps.slots();
            Answer searched = super.solve();
            if (stop != Stop.ITERATION_LIMIT
                    || searched.converged()
                    || searched.errorBound() <= sweeps.bound().error()) {
                return searched;
            }
        }
        if (origin == Graph.NONE) {
            // Only a limit or an interrupt leads here, and the status must show it.
            attempt.mayGoOn();
        }
        return adopt(sweeps, attempt, origin, policy, 2 * sweeps.bound().error());
    }

    private Answer adopt(CommonGain sweeps, Driver attempt, int origin, Policy policy, double policyLoss) {
        problem.driver.adopt(attempt);

        double[] bias = Arrays.copyOf(sweeps.relative(), problem.states());
        Blas.add(bias, -bias[Math.max(0, origin)], 0, bias.length);
        return solution(
                gains(sweeps),
                bias,
                policy,
                policyLoss,
                problem.witness(sweeps.bound().error(), sweeps::witness));
    }

    /** {@link Graph#NONE} if the bias needs more than the sweeps, or the call is interrupted. */
    private int originOfBias(Policy policy) {
        try {
            Bellman bellman = problem.bellman;
            if (Cost.LISTED * bellman.policyTransitions() > SWEEPS_TO_SETTLE * bellman.policySweepWork()) {
                return SweptReach.firstSettledState(bellman, policy);
            }
            try (Graph chain = problem.view(goal, policy)) {
                int first = Unichain.firstSettledState(chain);
                // Rows that are worked out on demand are not searched for ways that the policy does not take.
                if (first == Graph.NONE
                        || bellman.model().unwrap(Assumptions.class).isPresent()) {
                    return first;
                }
                try (Graph graph = problem.view(goal, null)) {
                    return Unichain.settlesSoon(graph, first) ? first : Graph.NONE;
                }
            }
        } catch (Interrupted _) {
            return Graph.NONE;
        }
    }

    @Override
    public GraphSolution solve(Graph graph, WarmStart start, Driver driver, double[] bias) {
        Tolerance half = problem.tolerance.times(0.5);
        Settling settling = new Settling(graph);
        int[] slots = swept;
        GainSolver gains = slots == null
                ? gainSolver(start, driver)
                : gainSolver(start.preferring(graph, slots), driver).afterSweeps();
        gains.solveAll(
                graph,
                settling.loops(),
                half,
                (loop, gain) -> settling.add(loop, gain.bound(), gain.bias(), gain.pairs(), gain.proof()));
        GraphSolution found;
        try (Quotient choice = settling.choice()) {
            found = settling.lift(
                    choice,
                    TopologicalOrder.solve(
                            choice,
                            settling.range(),
                            half,
                            driver,
                            shortestPathSolver(new WarmStart(null, start.isPreferred()).in(choice), driver)));
        }
        if (bias.length > 0) {
            Driver own = driver.fork();
            settleBias(settling, found, own, bias);
            driver.inheritStop(own);
        }
        return found;
    }

    /**
     * Finds the policy's h, with g + h = r + Ph: on the way to where it settles, the sum of r − g. Where every way there has the
     * same gain, it also makes the policy take the way with the highest sum.
     */
    private void settleBias(Settling settling, GraphSolution found, Driver driver, double[] bias) {
        try (Passage passage = settling.passage(found)) {
            GraphSolution best = TopologicalOrder.solve(
                    passage, ValueRange.ANY, problem.tolerance, driver, shortestPathSolver(WarmStart.NONE, driver));
            // Only a finite bound proves that the new policy gets there.
            if (Double.isFinite(best.error())) {
                passage.lift(best.pairs(), found.pairs());
            }
            System.arraycopy(best.values(), 0, bias, 0, bias.length);
        } catch (Interrupted _) {
            // The gains stand, and the status shows that the bias is missing.
            driver.mayGoOn();
        }
    }
}
