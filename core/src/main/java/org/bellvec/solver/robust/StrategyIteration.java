package org.bellvec.solver.robust;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.graph.Graph;
import org.bellvec.model.Policy;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/**
 * Solves a reachability game by improving both players' strategies (Hoffman and Karp 1966; Condon 1993). The best reply to any strategy of
 * nature bounds the value from above, and the {@link WorstReply} to any policy bounds it from below. So the proof does not depend on how the
 * strategies were found. Values have the game's sign.
 */
public final class StrategyIteration extends ReachMethod {
    /** Rounds in which no node's bounds move, after which it gives up. */
    private static final int PATIENCE = 4;

    private final Nature nature;

    /** The most that any policy so far was proven to earn, node by node. */
    private final double[] highestLower;

    private final GameWitness witness;
    private double[] estimate;

    /** It is proven to earn the lower bound. */
    private int[] policy;

    private int @Nullable [] improved;

    public StrategyIteration(Game game, ReachSolver solver, double allowed) {
        super(game, solver, allowed);
        nature = new Nature(game, nearness());
        lower[game.goal()] = game.sign();
        policy = pairsOf(new int[game.nodes()]);
        highestLower = lower.clone();
        estimate = upper;
        witness = new GameWitness(game);
    }

    /** Ranks the nodes by their way to the goal. Nature starts by heading for it, or by keeping away from it wherever it can. */
    private double[] nearness() {
        GameAttractors.Found found = game.sign() > 0
                ? attractors.forced(attractors.fromGoal(), _ -> true)
                : attractors.unavoidable(attractors.fromGoal());
        return found.nearness(game.sign());
    }

    /** Starts both players from sweeps. Where episodes are short, one reply then completes the proof. */
    @Override
    public void startFrom(Bellman bellman, @Nullable Policy given) {
        new RisingSweeps(bellman, given).raise(game, attractors, lower, policy, fine / 64);
        System.arraycopy(lower, 0, highestLower, 0, lower.length);
        improved = policy;
        nature.improve(lower, fine);
    }

    @Override
    public String name() {
        return "strategy iteration";
    }

    @Override
    public Proof step() {
        GraphSolution reply = bestReply();
        double moved = 0;
        for (int node = 0; node < upper.length; node++) {
            double bound = Math.min(upper[node], reply.values()[node] + reply.error());
            moved = Math.max(moved, upper[node] - bound);
            upper[node] = bound;
        }
        estimate = reply.values();
        boolean natureGains = isOpen() && nature.improve(reply.values(), reply.error());
        if (isOpen() && !(natureGains && moved > allowed)) {
            moved = Math.max(moved, tryPolicy(improved == null ? reply.pairs() : improved));
        }
        return endRound(moved > fine, PATIENCE);
    }

    private GraphSolution bestReply() {
        ReachSolver.Reply reply = nature.bestReply(solver, game.sign(), fine);
        GraphSolution found = reply.solution();
        witness.add(reply.witness().upper());
        return new GraphSolution(found.values(), pairsOf(found.pairs()), found.error());
    }

    private int[] pairsOf(int[] actions) {
        return IntStream.range(0, game.nodes())
                .map(node -> game.pairCount(node) == 0 ? Graph.NONE : game.firstPair(node) + actions[node])
                .toArray();
    }

    /** Keeps the policy if it is the best so far. Returns how far it raised any node's lower bound. */
    private double tryPolicy(int[] proposed) {
        int[] candidate = game.sign() > 0 ? withWayToGoal(proposed) : proposed;
        GraphSolution worst = new WorstReply(game, attractors, candidate, nature, upper, fine).solve(solver);
        double[] earned = lowerEnds(worst);
        double raised = 0;
        for (int node = 0; node < earned.length; node++) {
            raised = Math.max(raised, earned[node] - highestLower[node]);
            highestLower[node] = Math.max(highestLower[node], earned[node]);
        }
        if (offerLower(worst) >= 0) {
            policy = candidate;
        }
        if (isOpen()) {
            improved = improve(candidate, worst.values(), worst.error() + 4 * fine);
            nature.improve(worst.values(), worst.error() + 4 * fine);
        }
        return raised;
    }

    /** Where nature could keep this policy from the goal for ever, but not every policy, it takes a pair that nature cannot stop. */
    private int[] withWayToGoal(int[] pairs) {
        GameAttractors.Found found =
                attractors.forced(attractors.forced(attractors.fromGoal(), attractors.takenBy(pairs)), _ -> true);
        return IntStream.range(0, pairs.length)
                .map(node -> found.nodes.get(node) ? found.pairs[node] : pairs[node])
                .toArray();
    }

    /** The policy with every pair that is clearly beaten replaced; null if none is. */
    private int @Nullable [] improve(int[] pairs, double[] values, double error) {
        int[] better = pairs.clone();
        UncertainRow row = new UncertainRow();
        for (int node = 0; node < pairs.length; node++) {
            double best = game.pairCount(node) > 1
                    ? game.read(pairs[node], row).worst(1, values) + 2 * error
                    : Double.POSITIVE_INFINITY;
            for (int pair = game.firstPair(node); pair < game.firstPair(node + 1); pair++) {
                double value = game.read(pair, row).worst(1, values);
                if (value > best) {
                    best = value;
                    better[node] = pair;
                }
            }
        }
        return Arrays.equals(better, pairs) ? null : better;
    }

    @Override
    public Witness witness() {
        return witness.witness(attractors, policy, exactLower());
    }

    @Override
    public GraphSolution result() {
        return resultOf(1, node -> estimate[node], node -> policy[node] - game.firstPair(node));
    }
}
