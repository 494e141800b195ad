package org.bellvec.solver.shortestpath;

import java.util.Arrays;
import org.bellvec.simd.Change;
import org.bellvec.solver.bound.ValueRange;
import org.bellvec.solver.driver.Iteration;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.PackedGraph;
import org.bellvec.solver.reduction.GraphSolution;

/**
 * Interval iteration (Haddad and Monmege 2014): value iteration up from the bottom of the values' range, and down from its top.
 * Both are bounds after every sweep. It is for graphs in which every policy ends.
 */
final class IntervalIteration implements Iteration {
    private final PackedGraph graph;
    private final Bellman bellman;
    private final int[] greedy;
    private final Backup optimal;
    private final double[] lower;
    private final double[] upper;
    private final double[] swept;
    /** Each state's slot when its lower bound last rose, so the policy earns those bounds. */
    private final int[] policy;

    IntervalIteration(PackedGraph graph, ValueRange range) {
        this.graph = graph;
        bellman = graph.bellman();
        greedy = bellman.newSlots();
        optimal = bellman.optimal(0, greedy);
        lower = bellman.newValues();
        upper = bellman.newValues();
        swept = bellman.newValues();
        policy = bellman.newSlots();
        Arrays.fill(lower, 0, bellman.states(), range.lowest());
        Arrays.fill(upper, 0, bellman.states(), range.highest());
    }

    @Override
    public String name() {
        return "interval iteration";
    }

    @Override
    public Proof step() {
        boolean moved = false;
        double noise = graph.noise(optimal.apply(lower, swept));
        for (int state = 0; state < bellman.states(); state++) {
            if (swept[state] - 2 * noise > lower[state]) {
                lower[state] = swept[state] - 2 * noise;
                policy[state] = greedy[state];
                moved = true;
            }
        }
        noise = graph.noise(optimal.apply(upper, swept));
        for (int state = 0; state < bellman.states(); state++) {
            if (swept[state] + 2 * noise < upper[state]) {
                upper[state] = swept[state] + 2 * noise;
                moved = true;
            }
        }
        Change gap = bellman.measure(lower, upper);
        return new Proof(Midpoints.error(gap), gap.largestValue(), !moved);
    }

    double[] lower() {
        return lower;
    }

    GraphSolution best() {
        return Midpoints.between(graph, lower, upper, policy);
    }
}
