package org.bellvec.solver.logit;

import java.util.Arrays;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Meter;

/** The chain of a random policy whose probabilities keep changing, without rewards. The rows of all pairs are unpacked only once. */
final class MixedRows extends Graph {
    private final Graph actions;
    private final double[] probabilities;
    private final Meter meter;
    private final int[] firstEdge;
    private int[] targets = {};
    private double[] weights = {};

    /** The probabilities are by the pairs of the graph, and are read at each use. */
    MixedRows(Graph actions, double[] probabilities, Meter meter) {
        super(onePairEach(actions), 2 * actions.weightError());
        this.actions = actions;
        this.probabilities = probabilities;
        this.meter = meter;
        firstEdge = new int[actions.pairs() + 1];
        Row row = new Row();
        for (int pair = 0; pair < actions.pairs(); pair++) {
            actions.read(pair, row);
            append(pair, row);
        }
    }

    private void append(int pair, Row row) {
        int first = firstEdge[pair];
        if (first + (long) row.size() > targets.length) {
            targets = Arrays.copyOf(
                    targets, Memory.grownCapacity("The listed rows", first + (long) row.size(), Double.BYTES));
            weights = Arrays.copyOf(weights, targets.length);
        }
        for (int edge = 0; edge != row.size(); edge++) {
            targets[first + edge] = row.target(edge);
            weights[first + edge] = row.weight(edge);
        }
        firstEdge[pair + 1] = first + row.size();
    }

    private static int[] onePairEach(Graph actions) {
        int[] first = new int[actions.states() + 1];
        for (int state = 0; state < actions.states(); state++) {
            first[state + 1] = first[state] + Math.min(1, actions.pairCount(state));
        }
        return first;
    }

    @Override
    public Row read(int pair, Row row) {
        int state = stateOf(pair);
        row.clear();
        for (int action = actions.firstPair(state); action < actions.firstPair(state + 1); action++) {
            double chance = probabilities[action];
            for (int edge = firstEdge[action], end = chance > 0 ? firstEdge[action + 1] : edge; edge != end; edge++) {
                row.add(targets[edge], chance * weights[edge], 0);
            }
        }
        return counted(row, meter);
    }
}
