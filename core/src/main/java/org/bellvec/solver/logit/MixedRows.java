package org.bellvec.solver.logit;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.runtime.Meter;

/** The chain of a random policy whose probabilities keep changing, without rewards. The rows of all pairs are unpacked only once. */
final class MixedRows extends Graph {
    private final Graph actions;
    private final double[] probabilities;
    private final Meter meter;
    private final int[] firstEdge;
    private final IntArrayList targets = new IntArrayList();
    private final DoubleArrayList weights = new DoubleArrayList();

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
            for (int edge = 0; edge < row.size(); edge++) {
                targets.add(row.target(edge));
                weights.add(row.weight(edge));
            }
            firstEdge[pair + 1] = targets.size();
        }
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
            for (int edge = firstEdge[action]; probabilities[action] > 0 && edge < firstEdge[action + 1]; edge++) {
                row.add(targets.getInt(edge), probabilities[action] * weights.getDouble(edge), 0);
            }
        }
        return counted(row, meter);
    }
}
