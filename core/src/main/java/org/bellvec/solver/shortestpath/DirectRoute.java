package org.bellvec.solver.shortestpath;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Predecessors;
import org.bellvec.graph.Row;

/**
 * A first policy for a strongly connected graph, which makes straight for what is good.
 *
 * <p>Under a policy that drifts the wrong way, far states all have the same value to many digits. Improvement then moves outwards
 * by only some dozens of states at a time, and sweeps see no further.
 */
public final class DirectRoute {
    private final Graph graph;
    private final Row row = new Row();
    private final int[] policy;
    /** From 1, so that 0 means unseen. */
    private final int[] distance;

    private final IntArrayList queue = new IntArrayList();

    private DirectRoute(Graph graph) {
        this.graph = graph;
        policy = new int[graph.states()];
        distance = new int[graph.states()];
    }

    /** Where no value can be below {@code lowest}, it makes for the pair that pays most. If that is −∞, it makes for the end. */
    public static DirectRoute of(Graph graph, double lowest) {
        DirectRoute route = new DirectRoute(graph);
        if (Double.isFinite(lowest)) {
            route.startAtBestPair(lowest);
        } else {
            route.addPredecessors(Graph.END, 0);
        }
        for (int at = 0; at < route.queue.size(); at++) {
            int state = route.queue.getInt(at);
            route.addPredecessors(state, route.distance[state]);
        }
        return route;
    }

    int[] policy() {
        return policy;
    }

    /** The most steps that a state needs. */
    int length() {
        return distance[queue.topInt()];
    }

    private void startAtBestPair(double lowest) {
        int best = 0;
        double most = Double.NEGATIVE_INFINITY;
        for (int pair = 0; pair < graph.pairs(); pair++) {
            double gain = graph.read(pair, row).reward() - lowest * weightWithin(0);
            if (gain > most) {
                most = gain;
                best = pair;
            }
        }
        policy[graph.stateOf(best)] = best;
        distance[graph.stateOf(best)] = 1;
        queue.add(graph.stateOf(best));
    }

    /** Gives each new state the pair that is likeliest to come nearer. */
    private void addPredecessors(int target, int nearer) {
        Predecessors predecessors = graph.predecessors();
        for (int i = predecessors.from(target); i < predecessors.to(target); i++) {
            int state = graph.stateOf(predecessors.pair(i));
            if (distance[state] == 0) {
                distance[state] = nearer + 1;
                queue.add(state);
                double most = 0;
                for (int pair = graph.firstPair(state); pair < graph.firstPair(state + 1); pair++) {
                    double weight = weightWithin(nearer, pair);
                    if (weight > most) {
                        most = weight;
                        policy[state] = pair;
                    }
                }
            }
        }
    }

    private double weightWithin(int steps, int pair) {
        graph.read(pair, row);
        return weightWithin(steps);
    }

    private double weightWithin(int steps) {
        double weight = 0;
        for (int edge = 0; edge < row.size(); edge++) {
            int target = row.target(edge);
            boolean near = target == Graph.END ? steps == 0 : distance[target] > 0 && distance[target] <= steps;
            weight += near ? row.weight(edge) : 0;
        }
        return weight;
    }
}
