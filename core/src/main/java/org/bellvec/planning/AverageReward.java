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

    /**
     * The policy's h, with g + h = r + Ph: on the way to where it settles, the sum of r − g. Where every way there has the same
     * gain, it also makes the policy take the way with the highest sum.
     */
    double[] settleBias(SolveOptions options) {
        boolean free = isEveryWayOptimal();
        Graph.Builder builder = new Graph.Builder(
                free ? graph.pairs() : graph.states(), free ? graph.edges() : graph.states(), graph.longestRow());
        int[] pairs = solution.pairs();
        for (int state = 0; state < graph.states(); state++) {
            if (settles(state)) {
                builder.edge(Graph.END, 1);
                builder.endPair(gains.bias(state), 0);
            } else {
                for (int pair = graph.firstPair(state); pair < graph.firstPair(state + 1); pair++) {
                    if (free || pair == pairs[state]) {
                        addPair(builder, pair, solution.values()[state]);
                    }
                }
            }
            builder.endState();
        }
        Graph passage = builder.build();
        Quotient plain = new Quotient(passage, new EndComponents(passage, _ -> false), new BitSet(), _ -> 0, true);
        GraphSolution best = ShortestPath.solve(plain.graph(), _ -> 0, options, new Effort(options));
        // Only a finite bound proves that the new policy gets there.
        if (free && Double.isFinite(best.error())) {
            int[] taken = new int[graph.states()];
            plain.lift(best.pairs(), taken);
            for (int state = 0; state < taken.length; state++) {
                if (!settles(state) && pairs[state] != Graph.NONE) {
                    pairs[state] = graph.firstPair(state) + taken[state] - passage.firstPair(state);
                }
            }
        }
        return best.values();
    }

    private void addPair(Graph.Builder builder, int pair, double gain) {
        for (int edge = graph.firstEdge(pair); edge < graph.firstEdge(pair + 1); edge++) {
            builder.edge(graph.target(edge), graph.probability(edge));
        }
        builder.endPair(graph.reward(pair) - gain, 0);
    }

    private boolean settles(int state) {
        return loops.of(state) != Graph.NONE && quotient.stays(choice.pairs(), loops.of(state));
    }

    /** Whether all places to settle in, the end included, have the best gain, and every other loop has less. */
    private boolean isEveryWayOptimal() {
        double best = Arrays.stream(solution.values()).max().orElseThrow() - choice.error();
        boolean canEnd = IntStream.range(0, graph.states())
                        .anyMatch(state -> graph.firstPair(state) == graph.firstPair(state + 1))
                || IntStream.range(0, graph.edges()).anyMatch(edge -> graph.target(edge) == Graph.END);
        return (!canEnd || best <= 0)
                && IntStream.range(0, loops.count())
                        .allMatch(loop -> quotient.stays(choice.pairs(), loop)
                                ? gains.gain(loop) >= best
                                : gains.highest(loop) < best - 2 * solution.error());
    }
}
