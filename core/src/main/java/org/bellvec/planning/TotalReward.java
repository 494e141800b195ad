package org.bellvec.planning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.bellvec.graph.EndComponents;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Quotient;
import org.bellvec.graph.Reach;

/**
 * Total reward. Graph analysis finds the states whose values are infinite and the loops that pay nothing. With the first
 * removed and the second collapsed, what is left is a {@link ShortestPath} problem.
 */
final class TotalReward {
    private final Problem problem;
    private final Graph graph;
    private final Effort effort;
    private final boolean mustReach;
    private final EndComponents loops;
    private final EndComponents freeLoops;
    private final int[] pairs;
    private boolean proven = true;

    private TotalReward(Problem problem, Graph graph, Effort effort) {
        this.problem = problem;
        this.graph = graph;
        this.effort = effort;
        mustReach = problem.criterion.kind() == Criterion.Kind.UNTIL;
        loops = new EndComponents(graph, _ -> true);
        freeLoops = new EndComponents(graph, pair -> loops.contains(pair) && graph.reward(pair) == 0);
        pairs = new int[graph.states()];
        Arrays.setAll(
                pairs,
                state -> graph.findPair(state, freeLoops.of(state) == Graph.NONE ? _ -> true : freeLoops::contains));
    }

    static GraphSolution solve(Problem problem, Graph graph, Effort effort) {
        return new TotalReward(problem, graph, effort).solve();
    }

    private GraphSolution solve() {
        // Missing the target is worth +∞: the best of all when maximising, and the worst when minimising.
        boolean endlessIsBest = mustReach
                ? !problem.criterion.minimizes()
                : IntStream.range(0, graph.pairs()).allMatch(pair -> graph.reward(pair) >= 0);
        BitSet infinite = endlessIsBest ? unbounded() : trapped();
        Quotient quotient = new Quotient(graph, freeLoops, infinite, _ -> mustReach ? Double.NaN : 0, true);
        if (!endlessIsBest) {
            requireLoopsToLose();
        }
        double[] initial = problem.importValues(problem.options.initialValues(), "initial values");
        IntToDoubleFunction start =
                node -> quotient.firstStateOf(node) < problem.states() ? initial[quotient.firstStateOf(node)] : 0;
        GraphSolution reduced = ShortestPath.solve(quotient.graph(), start, problem.options, effort);
        quotient.lift(reduced.pairs(), pairs);
        double[] values = new double[graph.states()];
        double infinity = endlessIsBest ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        Arrays.setAll(values, state -> infinite.get(state) ? infinity : reduced.values()[quotient.nodeOf(state)]);
        return new GraphSolution(values, pairs, proven ? reduced.error() : Double.POSITIVE_INFINITY);
    }

    /** The states that can reach a loop that pays, with a policy that goes there and keeps taking what pays. */
    private BitSet unbounded() {
        BitSet reached = new BitSet();
        loops.pairs().filter(pair -> mustReach || graph.reward(pair) > 0).forEach(pair -> {
            if (!reached.get(graph.stateOf(pair))) {
                reached.set(graph.stateOf(pair));
                pairs[graph.stateOf(pair)] = pair;
            }
        });
        Reach.attract(graph, reached, loops::contains, pairs);
        Reach.attract(graph, reached, _ -> true, pairs);
        return reached;
    }

    private BitSet trapped() {
        BitSet safe = new BitSet();
        if (!mustReach) {
            freeLoops.pairs().forEach(pair -> safe.set(loops.of(graph.stateOf(pair))));
        }
        return Reach.trapped(graph, loops, safe);
    }

    /** Where loops have rewards of both signs, only their gain can show that staying in them is infinitely bad. */
    private void requireLoopsToLose() {
        BitSet mixed = new BitSet();
        loops.pairs().filter(pair -> graph.reward(pair) > 0).forEach(pair -> mixed.set(loops.of(graph.stateOf(pair))));
        if (mixed.isEmpty()) {
            return;
        }
        EndComponents unpaid = new EndComponents(graph, pair -> loops.contains(pair) && graph.reward(pair) >= 0);
        unpaid.pairs().filter(pair -> graph.reward(pair) > 0).findFirst().ifPresent(pair -> {
            throw refusal(graph.stateOf(pair));
        });
        Quotient whole = new Quotient(graph, freeLoops, new BitSet(), _ -> Double.NaN, true);
        Graph nodes = whole.graph();
        EndComponents cycles = new EndComponents(nodes, pair -> {
            int loop = loops.of(whole.firstStateOf(nodes.stateOf(pair)));
            return loop != Graph.NONE && mixed.get(loop);
        });
        Gains gains = new Gains(
                nodes,
                cycles,
                problem.options,
                effort,
                found -> IntStream.range(0, cycles.count())
                        .allMatch(cycle -> found.highest(cycle) < 0 || found.lowest(cycle) > 0));
        for (int node = 0; node < nodes.states(); node++) {
            if (cycles.of(node) != Graph.NONE && gains.highest(cycles.of(node)) >= 0) {
                if (!effort.isSpent() || gains.lowest(cycles.of(node)) > 0) {
                    throw refusal(whole.firstStateOf(node));
                }
                proven = false;
            }
        }
    }

    private IllegalArgumentException refusal(int state) {
        return new IllegalArgumentException("The total reward is not defined here: from state '"
                + problem.model.stateLabels().name(state)
                + "' a policy can loop for ever without losing on average, and rewards have both signs"
                + (mustReach ? " or are negative costs" : "") + ". Use a discount, a horizon or the average reward");
    }
}
