package org.bellvec.solver.chain.direct;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;

/**
 * The edges that one policy takes, without self-loops. The end of the episode is the target {@code states()}. Its equations
 * are b + Σ w·(v′ − v) − κ·v = 0, where κ is a rate at which every state ends the episode too.
 */
final class Chain {
    private final int[] firstEdge;
    private final IntArrayList targets = new IntArrayList();
    private final DoubleArrayList weights = new DoubleArrayList();
    private final double[] rewards;

    /** A state whose pair is {@link Graph#NONE} ends the episode at once. */
    Chain(Graph graph, int[] policy) {
        firstEdge = new int[policy.length + 1];
        rewards = new double[policy.length];
        Row row = new Row();
        for (int state = 0; state < policy.length; state++) {
            if (policy[state] == Graph.NONE) {
                row.clear();
                row.add(Graph.END, 1, 0);
            } else {
                graph.read(policy[state], row);
            }
            for (int edge = 0; edge < row.size(); edge++) {
                if (row.target(edge) != state) {
                    targets.add(row.target(edge) == Graph.END ? policy.length : row.target(edge));
                    weights.add(row.weight(edge));
                }
            }
            firstEdge[state + 1] = targets.size();
            rewards[state] = row.reward();
        }
    }

    int states() {
        return rewards.length;
    }

    int edges() {
        return targets.size();
    }

    int firstEdge(int state) {
        return firstEdge[state];
    }

    int target(int edge) {
        return targets.getInt(edge);
    }

    double weight(int edge) {
        return weights.getDouble(edge);
    }

    double reward(int state) {
        return rewards[state];
    }
}
