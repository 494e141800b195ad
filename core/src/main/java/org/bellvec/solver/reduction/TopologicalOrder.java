package org.bellvec.solver.reduction;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bellvec.graph.Components;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.numeric.Rounding;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.bound.Pieces;
import org.bellvec.solver.bound.RunningErrorBound;
import org.bellvec.solver.bound.ValueRange;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.verify.Dyadic;

/**
 * Solves a graph one strongly connected component at a time, successors first (Dai, Mausam, Weld and Goldsmith 2011). In the graph
 * some policy surely ends, every endless one is infinitely bad, and every pair can leave its state.
 *
 * <p>A state on no cycle needs one backup. Errors add up along a chain of components, so each of the others gets an equal share
 * of what is left of the tolerance, by the longest chain that still lies ahead.
 */
public final class TopologicalOrder {
    /** Solves a component with several states. */
    @FunctionalInterface
    public interface ComponentSolver {
        GraphSolution solve(Subgraph component, ValueRange range, Tolerance tolerance);
    }

    /** The rest of the tolerance is for the single backups. */
    private static final double CYCLES_SHARE = 0.9;

    /** For a component whose successors have already used up the tolerance. */
    private static final double LEAST_SHARE = 0.1;

    private final Graph graph;
    private final ValueRange range;
    private final Tolerance tolerance;
    private final double[] values;
    private final double[] errors;
    private final int[] pairs;
    private final BitSet certain;
    private final Components components;
    private final Pieces cycles;
    private final Row row = new Row();
    private double largest;
    private boolean anyError;

    private TopologicalOrder(Graph graph, ValueRange range, Tolerance tolerance) {
        this.graph = graph;
        this.range = range;
        this.tolerance = tolerance;
        values = new double[graph.states()];
        errors = new double[graph.states()];
        pairs = new int[graph.states()];
        Arrays.fill(pairs, Graph.NONE);
        cycles = new Pieces(graph.states());
        certain = CertainValues.find(graph, range, values, pairs);
        components = new Components(graph, pair -> !certain.get(graph.stateOf(pair)));
        graph.dropTargets();
    }

    /** Every policy's values lie in the range. */
    public static GraphSolution solve(
            Graph graph, ValueRange range, Tolerance tolerance, Driver driver, ComponentSolver solver) {
        return new TopologicalOrder(graph, range, tolerance).solve(driver, solver);
    }

    private GraphSolution solve(Driver driver, ComponentSolver solver) {
        RunningErrorBound single = new RunningErrorBound(graph, values, errors);
        Subgraph.Cutter cutter = new Subgraph.Cutter(graph, _ -> true, target -> values[target]);
        int[] ahead = cyclesAhead();
        driver.startParts();
        for (int component = 0, done = 0; component < components.count(); done += components.size(component++)) {
            int state = components.member(component, 0);
            if (components.size(component) > 1) {
                driver.startPart(
                        (double) done / graph.states(), (double) (done + components.size(component)) / graph.states());
                solveCycle(component, ahead[component], cutter, solver);
            } else if (graph.pairCount(state) > 0 && !certain.get(state)) {
                pairs[state] = single.backUp(state);
                settle(state, errors[state]);
            }
        }
        double error = Arrays.stream(errors).max().orElse(0);
        double magnitude = Arrays.stream(values).map(Math::abs).max().orElse(0);
        // The last term covers averaging over the start.
        return new GraphSolution(
                values, pairs, error + 8 * ROUNDOFF * magnitude, range.narrow(cycles.or(around(values, errors))));
    }

    /** A single backup's running error makes the ends of its interval pass the tests of a bracket. */
    private static Bracket around(double[] values, double[] errors) {
        IntFunction<Bracket.Bound> side = sign -> state ->
                Double.isFinite(errors[state]) ? Dyadic.of(values[state]).plus(Dyadic.of(sign * errors[state])) : null;
        return new Bracket(side.apply(-1), side.apply(1));
    }

    /** For each component, the most with cycles on any chain that leads to it, itself included. */
    private int[] cyclesAhead() {
        int[] ahead = new int[components.count()];
        long left = IntStream.range(0, ahead.length)
                .filter(component -> components.size(component) > 1)
                .count();
        for (int component = ahead.length - 1; left > 0; component--) {
            if (components.size(component) > 1) {
                ahead[component]++;
                left--;
            }
            int count = ahead[component];
            if (count > 0 && left > 0) {
                forEachExit(
                        component, exit -> ahead[components.of(exit)] = Math.max(ahead[components.of(exit)], count));
            }
        }
        return ahead;
    }

    private void forEachExit(int component, IntConsumer visitor) {
        for (int index = 0; index < components.size(component); index++) {
            int state = components.member(component, index);
            for (int pair = graph.firstPair(state); pair < graph.firstPair(state + 1) && !certain.get(state); pair++) {
                graph.read(pair, row);
                for (int edge = 0; edge < row.size(); edge++) {
                    if (row.target(edge) != Graph.END && components.of(row.target(edge)) != component) {
                        visitor.accept(row.target(edge));
                    }
                }
            }
        }
    }

    private void solveCycle(int component, int ahead, Subgraph.Cutter cutter, ComponentSolver solver) {
        double inherited = inheritedError(component);
        Tolerance share = magnitude -> {
            double whole = tolerance.at(Math.max(largest, magnitude));
            return Math.max(CYCLES_SHARE * whole - inherited, LEAST_SHARE * whole) / ahead;
        };
        try (Subgraph part = cutter.cut(components.members(component))) {
            GraphSolution found = solver.solve(part, range, share);
            cycles.add(part.originalStates(), found.bracket(), inherited);
            for (int local = 0; local < part.states(); local++) {
                int state = part.originalState(local);
                values[state] = Rounding.saturate(found.values()[local]);
                pairs[state] = part.originalPair(found.pairs()[local]);
                settle(state, Math.nextUp(found.error() + inherited));
            }
        }
    }

    private double inheritedError(int component) {
        double[] most = {0};
        if (anyError) {
            forEachExit(component, exit -> most[0] = Math.max(most[0], errors[exit]));
        }
        return most[0];
    }

    /** Where little is proven, the range may say more. */
    private void settle(int state, double error) {
        values[state] = range.clamp(values[state]);
        errors[state] = error > range.width() / 64 ? range.narrow(values, IntStream.of(state), error) : error;
        anyError |= error > 0;
        largest = Math.max(largest, Math.abs(values[state]) - errors[state]);
    }
}
