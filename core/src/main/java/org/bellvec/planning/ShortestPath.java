package org.bellvec.planning;

import static org.bellvec.backup.RowFacts.ROUNDOFF;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.bellvec.graph.Components;
import org.bellvec.graph.Graph;

/**
 * Solves a graph without self-loops, in which some policy surely ends and every endless one is infinitely bad. In the order
 * of its strongly connected components, the states before the first cycle and after the last need one backup each. Those
 * between go to the kernels.
 */
final class ShortestPath {
    /** The rest of the tolerance is left for the single backups, and for the caller. */
    private static final double CYCLES_ALLOWANCE = 0.45;

    private final Graph graph;
    private final double[] values;
    private final double[] errors;
    private final int[] pairs;

    private ShortestPath(Graph graph) {
        this.graph = graph;
        values = new double[graph.states()];
        errors = new double[graph.states()];
        pairs = new int[graph.states()];
        Arrays.fill(pairs, Graph.NONE);
    }

    static GraphSolution solve(Graph graph, IntToDoubleFunction initial, SolveOptions options, Effort effort) {
        BitSet all = new BitSet();
        all.set(0, graph.pairs());
        Components components = new Components(graph, all);
        int[] order = components.order();
        int first = order.length;
        int end = 0;
        for (int place = 1; place < order.length; place++) {
            if (components.of(order[place - 1]) == components.of(order[place])) {
                first = Math.min(first, place - 1);
                end = place + 1;
            }
        }
        ShortestPath path = new ShortestPath(graph);
        int[] middle = Arrays.stream(order, Math.min(first, end), end)
                .filter(state -> graph.firstPair(state) < graph.firstPair(state + 1))
                .toArray();
        Arrays.stream(order, 0, first).forEach(path::backUp);
        if (middle.length > 0) {
            path.iterate(middle, initial, options, effort);
            Arrays.stream(order, end, order.length).forEach(path::backUp);
        }
        double largest = Arrays.stream(path.values).map(Math::abs).max().orElse(0);
        if (!(largest <= Problem.LARGEST_VALUE)) {
            throw new IllegalArgumentException("Values pass 1e300. Scale the rewards down");
        }
        return new GraphSolution(
                path.values, path.pairs, Arrays.stream(path.errors).max().orElse(0) + 8 * ROUNDOFF * largest);
    }

    private void iterate(int[] states, IntToDoubleFunction initial, SolveOptions options, Effort effort) {
        double inherited = Arrays.stream(errors).max().orElse(0);
        try (PackedPart part = new PackedPart(graph, states, _ -> true, target -> values[target], options)) {
            Bracketing bracket = new Bracketing(
                    part, effort, IntStream.of(states).mapToDouble(initial).toArray());
            bracket.run(CYCLES_ALLOWANCE);
            for (int place = 0; place < states.length; place++) {
                values[states[place]] = bracket.value(place);
                pairs[states[place]] = bracket.pair(place);
                errors[states[place]] = bracket.error() + inherited;
            }
        }
    }

    /** The optimum is at most the highest upper end, and the chosen pair earns at least its own lower end. */
    private void backUp(int state) {
        double highest = Double.NEGATIVE_INFINITY;
        double highestError = 0;
        for (int pair = graph.firstPair(state); pair < graph.firstPair(state + 1); pair++) {
            double future = 0;
            double size = 0;
            double error = 0;
            for (int edge = graph.firstEdge(pair); edge < graph.firstEdge(pair + 1); edge++) {
                int target = graph.target(edge);
                if (target != Graph.END) {
                    future += graph.probability(edge) * values[target];
                    size += graph.probability(edge) * Math.abs(values[target]);
                    error += graph.probability(edge) * errors[target];
                }
            }
            double q = graph.reward(pair) + future;
            error = withRounding(pair, future, size, error);
            if (pairs[state] == Graph.NONE || q > values[state]) {
                values[state] = q;
                errors[state] = error;
                pairs[state] = pair;
            }
            if (error - highestError > highest - q) {
                highest = q;
                highestError = error;
            }
        }
        errors[state] = Math.max(errors[state], (highest - values[state]) + highestError) * (1 + 8 * ROUNDOFF);
    }

    /** A certain step has one rounding, which can be found exactly: along a chain of whole numbers there is none. */
    private double withRounding(int pair, double future, double size, double inherited) {
        double reward = graph.reward(pair);
        if (graph.firstEdge(pair + 1) - graph.firstEdge(pair) == 1 && graph.rewardSize(pair) == 0) {
            double sum = reward + future;
            double taken = sum - reward;
            return inherited + Math.abs((reward - (sum - taken)) + (future - taken));
        }
        double relative = (3.0 * graph.longestRow() + 6) * ROUNDOFF;
        return inherited * (1 + relative)
                + relative * (size + Math.max(graph.rewardSize(pair), Math.abs(reward)))
                + Double.MIN_NORMAL;
    }
}
