package org.bellvec.solver.shortestpath;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.bellvec.graph.Components;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Predecessors;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.solver.bound.InductiveBound;

/**
 * Howard's improvement step, done in place. A state that gains passes that on at once, so one step can carry a better route
 * across the whole graph. The values only rise, so a policy that ended still does.
 */
final class PolicyImprovement {
    /** Most graphs are solved in fewer steps. After them, gains may be flowing against the order. */
    private static final int ONE_WAY_STEPS = 6;

    private final Graph graph;
    /** Most states come after their successors, and the one with the most predecessors comes last. */
    private final int[] order;

    private final int hub;
    private int steps;

    PolicyImprovement(Graph graph) {
        this.graph = graph;
        if (graph.pairs() == graph.states()) {
            order = new int[0];
            hub = Graph.NONE;
            return;
        }
        Predecessors predecessors = graph.predecessors();
        IntUnaryOperator inDegree = state -> predecessors.to(state) - predecessors.from(state);
        int last = IntStream.range(0, graph.states())
                .reduce(0, (most, state) -> inDegree.applyAsInt(state) > inDegree.applyAsInt(most) ? state : most);
        Components components = new Components(graph, pair -> graph.stateOf(pair) != last);
        IntStream others = IntStream.range(0, components.count())
                .flatMap(component -> IntStream.of(components.members(component)))
                .filter(state -> state != last);
        order = IntStream.concat(others, IntStream.of(last)).toArray();
        hub = components.count() == graph.states() ? last : Graph.NONE;
        graph.dropTargets();
    }

    /** A state that every cycle passes, such as the start that failed attempts go back to; or {@link Graph#NONE}. */
    int hub() {
        return hub;
    }

    /** With a {@link #hub}, every other state comes after its successors, and the hub is last. */
    int[] order() {
        return order;
    }

    /**
     * Takes the policy's values, with the bound's perturbations added to the rewards, and raises them. A state without a pair is left
     * alone. Returns whether the policy changed.
     */
    boolean improve(int[] policy, Reals values, InductiveBound bound) {
        boolean changed = false;
        for (int state : order) {
            if (policy[state] != Graph.NONE && (changed || graph.pairCount(state) > 1)) {
                changed |= improve(state, policy, values, bound);
            }
        }
        boolean goesBack = changed && hub == Graph.NONE && ++steps > ONE_WAY_STEPS;
        for (int i = order.length - 1; goesBack && i >= 0; i--) {
            if (policy[order[i]] != Graph.NONE) {
                improve(order[i], policy, values, bound);
            }
        }
        return changed;
    }

    private boolean improve(int state, int[] policy, Reals values, InductiveBound bound) {
        int before = policy[state];
        Real most = null;
        for (int pair = graph.firstPair(state); pair < graph.firstPair(state + 1); pair++) {
            Real gain = bound.gain(pair, values);
            if (gain != null && (most == null || gain.exceeds(most))) {
                most = gain;
                policy[state] = pair;
            }
        }
        if (most != null) {
            values.add(state, most);
        }
        return policy[state] != before;
    }
}
