package org.bellvec.solver.chain.direct;

import java.util.Arrays;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.CompressedRows;
import org.bellvec.solver.chain.krylov.Transitions;
import org.jspecify.annotations.Nullable;

/**
 * The edges that one policy takes, without self-loops. The end of the episode is the target {@code states()}. Its equations
 * are b + Σ w·(v′ − v) − κ·v = 0, where κ is a rate at which every state ends the episode too.
 */
final class Chain {
    private final int[] firstEdge;
    private final double[] rewards;
    private int[] targets;
    private double[] weights;
    private int edges;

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
        targets = new int[room];
        weights = new double[room];
        firstEdge = new int[policy.length + 1];
        rewards = new double[policy.length];
        Row row = new Row();
        for (int state = 0; state < policy.length && edges <= mostEdges; state++) {
            if (policy[state] == Graph.NONE) {
                row.clear();
                row.add(Graph.END, 1, 0);
            } else {
                graph.read(policy[state], row);
            }
            append(state, row);
        }
    }

    private void append(int state, Row row) {
        int end = edges;
        for (int edge = 0; edge != row.size(); edge++) {
            int target = row.target(edge);
            if (target != state) {
                if (end == targets.length) {
                    targets = Arrays.copyOf(targets, Memory.grownCapacity("A policy's rows", end + 1L, Double.BYTES));
                    weights = Arrays.copyOf(weights, targets.length);
                }
                targets[end] = target == Graph.END ? states() : target;
                weights[end++] = row.weight(edge);
            }
        }
        edges = end;
        firstEdge[state + 1] = end;
        rewards[state] = row.reward();
    }

    /** Whether the two differ only in their weights and rewards. */
    boolean hasEdgesOf(Chain other) {
        return Arrays.equals(firstEdge, other.firstEdge)
                && Arrays.equals(targets, 0, edges, other.targets, 0, other.edges);
    }

    int states() {
        return rewards.length;
    }

    int edges() {
        return edges;
    }

    int firstEdge(int state) {
        return firstEdge[state];
    }

    int target(int edge) {
        return targets[edge];
    }

    double weight(int edge) {
        return weights[edge];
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
