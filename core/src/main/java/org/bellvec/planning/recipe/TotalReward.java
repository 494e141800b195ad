package org.bellvec.planning.recipe;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bellvec.graph.EndComponents;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Objective;
import org.bellvec.numeric.Rounding;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.bound.Pieces;
import org.bellvec.solver.bound.ValueRange;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.Stop;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.reduction.EndlessEpisodes;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.solver.reduction.Quotient;
import org.bellvec.solver.reduction.TopologicalOrder;
import org.bellvec.solver.shortestpath.WarmStart;

/** Total reward, with or without targets, and reachability, which pays 1 on arrival. */
final class TotalReward extends GraphRecipe {
    TotalReward(Problem problem, Objective.Goal goal) {
        super(problem, goal);
    }

    @Override
    GraphSolution solve(Graph graph, WarmStart start, Driver driver, double[] bias) {
        double sign = problem.criterion.sign();
        boolean reach = goal == Objective.Goal.REACH_TARGET;
        // Missing the target is worth +∞: the best of all when maximising, and the worst when minimising.
        EndlessEpisodes endless =
                new EndlessEpisodes(graph, mustReach() ? sign * Double.POSITIVE_INFINITY : Double.NaN);
        Optional<Bracket> losses = requireLoopsToLose(endless, driver);
        try (Quotient finite = endless.finitePart()) {
            ValueRange range = reach ? new ValueRange(Math.min(0, sign), Math.max(0, sign)) : endless.range();
            // A target's own probability is among the values.
            double least = reach && problem.criterion.lastTarget() >= 0 ? 1 : 0;
            Tolerance tolerance = magnitude -> problem.tolerance.at(Math.max(least, magnitude));
            GraphSolution reduced = TopologicalOrder.solve(
                    finite, range, tolerance, driver, shortestPathSolver(start.in(finite), driver));
            if (!(reduced.magnitude() <= Rounding.LARGEST_VALUE)) {
                throw new IllegalArgumentException("Values pass 1e300. Scale the rewards down");
            }
            GraphSolution found = endless.lift(finite, reduced);
            for (int state = 0; reach && state < problem.states(); state++) {
                found.values()[state] = problem.criterion.isTarget(state) ? sign : found.values()[state];
            }
            return new GraphSolution(
                    found.values(),
                    found.pairs(),
                    losses.isPresent() ? found.error() + 8 * ROUNDOFF * least : Double.POSITIVE_INFINITY,
                    found.bracket(),
                    losses.orElse(Bracket.ZERO));
        }
    }

    private boolean mustReach() {
        return goal == Objective.Goal.REWARDS_UNTIL_TARGET;
    }

    /** Refuses a model in which a loop with rewards does not lose. Returns the biases that show it, unless the solve was stopped first. */
    private Optional<Bracket> requireLoopsToLose(EndlessEpisodes endless, Driver driver) {
        int gaining = endless.stateOnGainingLoop();
        if (gaining != Graph.NONE) {
            throw refusal(gaining);
        }
        BitSet mixed = endless.inMixedLoops();
        if (mixed.isEmpty()) {
            return Optional.of(Bracket.ZERO);
        }
        try (Quotient graph = endless.withoutFreeLoops()) {
            BitSet candidates = new BitSet();
            IntStream.range(0, graph.pairs())
                    .filter(pair -> mixed.get(graph.firstStateOf(graph.stateOf(pair))))
                    .forEach(candidates::set);
            boolean[] proven = {true};
            Pieces biases = new Pieces(graph.states());
            // Any error below the gain's own size shows its sign.
            gainSolver(WarmStart.NONE, driver)
                    .solveAll(graph, new EndComponents(graph, candidates), size -> size, (loop, gain) -> {
                        biases.add(loop.originalStates(), gain.proof(), 0);
                        if (gain.bound().highest() >= 0) {
                            if (gain.bound().lowest() > 0 || driver.failure() == Stop.STALLED) {
                                throw refusal(graph.firstStateOf(loop.originalState(0)));
                            }
                            proven[0] = false;
                        }
                    });
            return proven[0] ? Optional.of(biases.or(Bracket.ZERO).through(graph::nodeOf)) : Optional.empty();
        }
    }

    private IllegalArgumentException refusal(int state) {
        return new IllegalArgumentException("The total reward is not defined here: from state '"
                + problem.model.stateLabels().name(state)
                + "' a policy can loop for ever without losing on average, and rewards have both signs"
                + (mustReach() ? " or are negative costs" : "") + ". Use a discount, a horizon or the average reward");
    }
}
