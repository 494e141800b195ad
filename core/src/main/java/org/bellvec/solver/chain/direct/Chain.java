package org.bellvec.solver.chain.direct;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.simd.CompressedRows;
import org.bellvec.solver.chain.krylov.Transitions;
import org.jspecify.annotations.Nullable;

/**
 * The edges that one policy takes, without self-loops. The end of the episode is the target {@code states()}. Its equations
 * are b + Σ w·(v′ − v) − κ·v = 0, where κ is a rate at which every state ends the episode too.
 */
final class Chain {
    private final int[] firstEdge;
    private final IntArrayList targets;
    private final DoubleArrayList weights;
    private final double[] rewards;

    /** A state whose pair is {@link Graph#NONE} ends the episode at once. */
    Chain(Graph graph, int[] policy) {
        this(graph, policy, policy.length);
    }

    /** With room for so many edges at first. */
    Chain(Graph graph, int[] policy, int room) {
        this(graph, policy, room, Double.POSITIVE_INFINITY);
    }

    /** Null if it has more edges than this, of which it then reads no more. */
    static @Nullable Chain within(Graph graph, int[] policy, double mostEdges) {
        Chain chain = new Chain(graph, policy, policy.length, mostEdges);
        return chain.edges() <= mostEdges ? chain : null;
    }

    private Chain(Graph graph, int[] policy, int room, double mostEdges) {
        targets = new IntArrayList(room);
        weights = new DoubleArrayList(room);
        firstEdge = new int[policy.length + 1];
        rewards = new double[policy.length];
        Row row = new Row();
        for (int state = 0; state < policy.length && targets.size() <= mostEdges; state++) {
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

    /** Whether the two differ only in their weights and rewards. */
    boolean hasEdgesOf(Chain other) {
        return Arrays.equals(firstEdge, other.firstEdge) && targets.equals(other.targets);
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

    /** By state: the weight of leaving it, where every state also ends the episode at this rate. */
    double[] leaving(double endRate) {
        double[] leaving = new double[states()];
        for (int state = 0; state < leaving.length; state++) {
            leaving[state] = endRate;
            for (int edge = firstEdge[state]; edge < firstEdge[state + 1]; edge++) {
                leaving[state] += weight(edge);
            }
        }
        return leaving;
    }

    /** The weight of a state's edges to the end. */
    double ending(int state) {
        double ending = 0;
        for (int edge = firstEdge[state]; edge < firstEdge[state + 1]; edge++) {
            ending += target(edge) == states() ? weight(edge) : 0;
        }
        return ending;
    }

    /** The chain that never waits, whose rows are divided by their weights of leaving; or the transpose of that. */
    Transitions jumps(double[] leaving, boolean transposed) {
        CompressedRows rows = new CompressedRows(0, states());
        rows.successors = new int[edges()];
        rows.probabilities = new double[edges()];
        for (int state = 0; state < states(); state++) {
            for (int edge = firstEdge[state]; edge < firstEdge[state + 1]; edge++) {
                if (target(edge) < states()) {
                    rows.first[transposed ? target(edge) : state]++;
                }
            }
        }
        for (int state = 0; state < states(); state++) {
            rows.first[state + 1] += rows.first[state];
        }
        for (int state = states() - 1; state >= 0; state--) {
            for (int edge = firstEdge[state + 1] - 1; edge >= firstEdge[state]; edge--) {
                if (target(edge) < states()) {
                    int cell = --rows.first[transposed ? target(edge) : state];
                    rows.successors[cell] = transposed ? state : target(edge);
                    rows.probabilities[cell] = weight(edge) / leaving[state];
                }
            }
        }
        return new Transitions(states(), edges(), _ -> rows, 1, transposed, false);
    }
}
