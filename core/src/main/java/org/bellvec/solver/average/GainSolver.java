package org.bellvec.solver.average;

import java.util.Optional;
import org.bellvec.graph.EndComponents;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Nodes;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.bound.OdoniBound;
import org.bellvec.solver.chain.direct.PolicyEvaluation;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.PackedGraph;
import org.bellvec.solver.reduction.Subgraph;
import org.bellvec.solver.shortestpath.Strategy;
import org.bellvec.solver.shortestpath.WarmStart;

/** Chooses and runs the methods for the gain of each end component. */
public final class GainSolver {
    /** Hears each component's result, in the order of their numbers. */
    @FunctionalInterface
    public interface Listener {
        void solved(Subgraph component, Gain gain);
    }

    private final Strategy strategy;
    private final WarmStart warm;
    private final Driver driver;
    private final Resources resources;
    private boolean followsSweeps;

    /** The start is in the terms of the whole graph, and its values are biases. */
    public GainSolver(Strategy strategy, WarmStart warm, Driver driver) {
        this.warm = warm;
        this.strategy = strategy;
        this.driver = driver;
        resources = driver.resources();
    }

    /** Says that sweeps have had their chance, and left the preferred pairs. A component that is easy to eliminate then gets no more. */
    public GainSolver afterSweeps() {
        followsSweeps = true;
        return this;
    }

    /** The tolerance is asked about each component's own gain. */
    public void solveAll(Graph graph, EndComponents loops, Tolerance tolerance, Listener listener) {
        Nodes nodes = new Nodes(graph, loops);
        Subgraph.Cutter cutter = new Subgraph.Cutter(graph, loops::contains, _ -> 0);
        driver.startParts();
        for (int loop = 0; loop < loops.count(); loop++) {
            driver.startPart((double) loop / loops.count(), (loop + 1.0) / loops.count());
            try (Subgraph component = cutter.cut(nodes.members(loop))) {
                listener.solved(component, solve(component, tolerance));
            }
        }
    }

    private Gain solve(Subgraph component, Tolerance tolerance) {
        int[] pairs = new int[component.states()];
        Gain best = new Gain(OdoniBound.ofRewards(component, pairs), new double[pairs.length], pairs, Bracket.ZERO);
        if (pairs.length == 1 || isProven(best, tolerance) || !driver.mayGoOn()) {
            return best;
        }
        if (strategy.startsWithSweeps(component)
                && !(followsSweeps
                        && PolicyEvaluation.fillsLittle(component, warm.choose(component, pairs), resources))) {
            try (PackedGraph packed = new PackedGraph(component, false, resources)) {
                RelativeValueIteration sweeps = new RelativeValueIteration(
                        packed, warm.valuesIn(component), tolerance, strategy == Strategy.AUTO);
                Optional<VanishingDiscount> exact = strategy.run(
                        driver,
                        packed,
                        sweeps,
                        tolerance,
                        () -> new VanishingDiscount(component, sweeps.gain(), packed.pairs(sweeps.slots()), resources));
                Gain swept = best.orBetter(sweeps.gain());
                return exact.map(VanishingDiscount::best).map(swept::orBetter).orElse(swept);
            }
        }
        VanishingDiscount method = new VanishingDiscount(component, best, warm.choose(component, pairs), resources);
        driver.run(method, tolerance);
        return method.best();
    }

    private static boolean isProven(Gain gain, Tolerance tolerance) {
        return tolerance.allows(gain.bound().error(), Math.abs(gain.bound().middle()));
    }
}
