package org.bellvec.planning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.bellvec.graph.EndComponents;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Quotient;

/**
 * Average reward, state by state. Every policy ends or settles in an end component, so a state's gain is the best mean, over
 * where it settles, of the components' own {@link Gains}. That choice is a {@link ShortestPath} problem.
 */
final class AverageReward {
    private final Graph graph;
    private final EndComponents loops;
    private final Gains gains;
    private final Quotient quotient;
    private final GraphSolution choice;
    private final GraphSolution solution;

    AverageReward(Graph graph, SolveOptions options, Effort effort) {
        this.graph = graph;
        loops = new EndComponents(graph, _ -> true);
        gains = new Gains(graph, loops, options, effort, found -> {
            // No state of a component gets less than its gain, so some value is at least this large.
            double size =
                    IntStream.range(0, loops.count()).mapToDouble(found::lowest).reduce(0, Math::max);
            return found.error() <= options.tolerance(size) / 2;
        });
        quotient = new Quotient(graph, loops, new BitSet(), gains::gain, false);
        choice = ShortestPath.solve(quotient.graph(), _ -> 0, options, effort);
        int[] pairs = gains.pairs().clone();
        quotient.lift(choice.pairs(), pairs);
        double[] values = new double[graph.states()];
        Arrays.setAll(values, state -> choice.values()[quotient.nodeOf(state)]);
        solution = new GraphSolution(values, pairs, gains.error() + choice.error());
    }

    GraphSolution solution() {
        return solution;
    }

    /** The policy's h, with g + h = r + Ph: on the way to where it settles, the sum of r − g. */
    double[] bias(SolveOptions options) {
        Graph.Builder chain = new Graph.Builder(graph.states(), graph.states(), graph.longestRow());
        for (int state = 0; state < graph.states(); state++) {
            int pair = solution.pairs()[state];
            if (loops.of(state) != Graph.NONE && quotient.stays(choice.pairs(), loops.of(state))) {
                chain.edge(Graph.END, 1);
                chain.endPair(gains.bias(state), 0);
            } else if (pair != Graph.NONE) {
                for (int edge = graph.firstEdge(pair); edge < graph.firstEdge(pair + 1); edge++) {
                    chain.edge(graph.target(edge), graph.probability(edge));
                }
                chain.endPair(graph.reward(pair) - solution.values()[state], 0);
            }
            chain.endState();
        }
        Graph passage = chain.build();
        Quotient plain = new Quotient(passage, new EndComponents(passage, _ -> false), new BitSet(), _ -> 0, true);
        return ShortestPath.solve(plain.graph(), _ -> 0, options, new Effort(options))
                .values();
    }
}
