package org.bellvec.solver.shortestpath;

import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.solver.reduction.Quotient;
import org.bellvec.solver.reduction.Subgraph;
import org.jspecify.annotations.Nullable;

/**
 * Where the methods on a graph start. No proof rests on it.
 *
 * @param values by state, for sweeps
 * @param isPreferred by pair, for policy iteration
 */
public record WarmStart(@Nullable IntToDoubleFunction values, IntPredicate isPreferred) {
    public static final WarmStart NONE = new WarmStart(null, _ -> false);

    /** The same values, and each state's slot. */
    public WarmStart preferring(Graph graph, int[] slots) {
        return new WarmStart(values, pair -> pair == graph.firstPair(graph.stateOf(pair)) + slots[graph.stateOf(pair)]);
    }

    /** The same in a quotient of the graph. */
    public WarmStart in(Quotient quotient) {
        IntToDoubleFunction own = values;
        return new WarmStart(
                own == null ? null : node -> own.applyAsDouble(quotient.firstStateOf(node)),
                pair -> !quotient.isStaying(pair) && isPreferred.test(quotient.originalPair(pair)));
    }

    /** Zeros if there are none. */
    public double[] valuesIn(Subgraph component) {
        double[] local = new double[component.states()];
        for (int state = 0; values != null && state < local.length; state++) {
            local[state] = values.applyAsDouble(component.originalState(state));
        }
        return local;
    }

    /** Gives each state its preferred pair, or else the best under the values. Without either it keeps its own. */
    public int[] choose(Subgraph component, int[] own) {
        int[] pairs = own.clone();
        double[] local = valuesIn(component);
        Row row = new Row();
        for (int state = 0; state < pairs.length; state++) {
            int preferred = component.findPair(state, pair -> isPreferred.test(component.originalPair(pair)));
            if (preferred != Graph.NONE) {
                pairs[state] = preferred;
            } else if (values != null && component.pairCount(state) > 1) {
                pairs[state] = greedy(component, state, local, row);
            }
        }
        return pairs;
    }

    private static int greedy(Graph graph, int state, double[] values, Row row) {
        int best = graph.firstPair(state);
        double highest = Double.NEGATIVE_INFINITY;
        for (int pair = best; pair < graph.firstPair(state + 1); pair++) {
            double q = graph.read(pair, row).reward();
            for (int edge = 0; edge < row.size(); edge++) {
                q += row.target(edge) == Graph.END ? 0 : row.weight(edge) * values[row.target(edge)];
            }
            if (q > highest) {
                highest = q;
                best = pair;
            }
        }
        return best;
    }
}
