package org.bellvec.solver.shortestpath;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bellvec.graph.Attractors;
import org.bellvec.graph.Graph;
import org.bellvec.runtime.Interrupted;
import org.bellvec.solver.bound.ValueRange;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.HandOver;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.driver.Stop;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.PackedGraph;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.solver.reduction.Subgraph;
import org.bellvec.solver.reduction.TopologicalOrder;

/** Chooses and runs the methods for one component of a stochastic shortest path. */
public final class ShortestPathSolver implements TopologicalOrder.ComponentSolver {
    /** Where sweeps alone are asked for, the bounds that always hold get this long before the faster ones are sought. */
    private static final int MOST_INTERVAL_SWEEPS = 20_000;

    private final Strategy strategy;
    private final Driver driver;
    private final Resources resources;
    private final WarmStart warm;

    /** The start is in the terms of the whole graph. */
    public ShortestPathSolver(Strategy strategy, WarmStart warm, Driver driver) {
        this.strategy = strategy;
        this.warm = warm;
        this.driver = driver;
        resources = driver.resources();
    }

    @Override
    public GraphSolution solve(Subgraph component, ValueRange range, Tolerance tolerance) {
        double[] values = warm.valuesIn(component);
        int[] pairs = warm.choose(
                component,
                IntStream.range(0, component.states()).map(component::firstPair).toArray());
        GraphSolution start = new GraphSolution(values, pairs, Double.POSITIVE_INFINITY);
        DirectRoute[] found = new DirectRoute[1];
        Supplier<DirectRoute> route =
                () -> found[0] = found[0] == null ? DirectRoute.of(component, range.lowest()) : found[0];
        boolean sweeps = strategy.startsWithSweeps(component) && driver.mayGoOn();
        boolean direct = sweeps && warm.values() == null && strategy.skipsSweeps(component, route, resources);
        if (sweeps && !direct) {
            try (PackedGraph packed = new PackedGraph(component, true, resources)) {
                if (packed.isAccurate()) {
                    return sweep(packed, start, route, range, tolerance);
                }
            }
        }
        PreciseTotal method = policyIteration(
                component,
                direct
                        ? new GraphSolution(values, route.get().policy(), start.error())
                        : withProperPolicy(component, start),
                route,
                range,
                tolerance);
        if (driver.mayGoOn()) {
            driver.run(method, tolerance);
        }
        return method.best();
    }

    private GraphSolution sweep(
            PackedGraph packed,
            GraphSolution start,
            Supplier<DirectRoute> route,
            ValueRange range,
            Tolerance tolerance) {
        boolean auto = strategy == Strategy.AUTO;
        GraphSolution best = start;
        double[] initial = start.values();
        if (range.isFinite() && warm.values() == null) {
            IntervalIteration interval = new IntervalIteration(packed, range);
            long sweeps = auto ? 2 * Strategy.FIRST_SWEEPS : MOST_INTERVAL_SWEEPS;
            Stop stop = driver.run(interval, tolerance, HandOver.after(sweeps, packed.bellman()::sweeps));
            best = interval.best();
            initial = interval.lower();
            if (stop == Stop.PROVEN || !driver.mayGoOn()) {
                return best;
            }
        }
        OptimisticValueIteration optimistic = new OptimisticValueIteration(packed, initial, tolerance, auto);
        Optional<PreciseTotal> exact = strategy.run(
                driver,
                packed,
                optimistic,
                tolerance,
                () -> policyIteration(
                        packed.graph(), withProperPolicy(packed.graph(), optimistic.best()), route, range, tolerance));
        best = best.orBetter(optimistic.best());
        best = exact.map(PreciseTotal::best).map(best::orBetter).orElse(best);
        // A finite bound proves that its policy ends.
        try {
            return Double.isFinite(best.error()) ? best : withProperPolicy(packed.graph(), best);
        } catch (Interrupted _) {
            return best;
        }
    }

    private PreciseTotal policyIteration(
            Graph component, GraphSolution start, Supplier<DirectRoute> route, ValueRange range, Tolerance tolerance) {
        return new PreciseTotal(component, start, route, range, tolerance, resources);
    }

    /** Keeps the pairs wherever they can end the episode, and elsewhere takes a way to where they do. It proves nothing. */
    private static GraphSolution withProperPolicy(Graph graph, GraphSolution solution) {
        int[] preferred = solution.pairs();
        int[] policy = new int[preferred.length];
        BitSet ends = new BitSet();
        Attractors.possibleOrEnd(graph, ends, pair -> preferred[graph.stateOf(pair)] == pair, policy);
        if (ends.cardinality() < policy.length) {
            Attractors.possibleOrEnd(graph, ends, _ -> true, policy);
        }
        return new GraphSolution(solution.values(), policy, Double.POSITIVE_INFINITY);
    }
}
