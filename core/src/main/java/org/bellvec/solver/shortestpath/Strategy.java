package org.bellvec.solver.shortestpath;

import java.util.Optional;
import java.util.function.Supplier;
import org.bellvec.graph.Graph;
import org.bellvec.numeric.Precision;
import org.bellvec.runtime.Interrupted;
import org.bellvec.solver.chain.direct.PolicyEvaluation;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.HandOver;
import org.bellvec.solver.driver.Iteration;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.driver.Stop;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.PackedGraph;

/** Which methods an undiscounted solve may use. */
public enum Strategy {
    /** Sweeps first, unless the component is small; then policy iteration, if they are slow or can prove no more. */
    AUTO,
    /** Sweeps alone, and no Krylov solves. */
    VALUE_ITERATION,
    /** Policy iteration alone. */
    POLICY_ITERATION;

    /** Up to this many states, even a dense elimination costs less than packing them for the kernels and sweeping. */
    public static final int SMALL = 64;

    /** Up to this many states, the first sweeps cost too little to be worth avoiding. */
    private static final int LARGE = 10_000;

    /** The sweeps that settle a component that ends or mixes quickly, and otherwise show a good first policy. */
    static final int FIRST_SWEEPS = 64;

    /** A method on the kernels. */
    public interface Sweeps extends Iteration {
        /** The greedy slots of the latest step. */
        int[] slots();
    }

    static boolean isSmall(Graph component) {
        return component.states() <= SMALL;
    }

    /** Whether the first sweeps could not even cross a component that is costly to pack, and easy to eliminate. */
    boolean skipsSweeps(Graph component, Supplier<DirectRoute> route, Resources resources) {
        return this == AUTO
                && component.states() > LARGE
                && PolicyEvaluation.leastBytes(component.states(), component.pairs(), component.pairs())
                        <= (double) resources.heapLimit()
                && route.get().length() > FIRST_SWEEPS
                && PolicyEvaluation.fillsLittle(component, route.get().policy(), resources);
    }

    public boolean startsWithSweeps(Graph component) {
        return this == VALUE_ITERATION || (this == AUTO && !isSmall(component));
    }

    /** Where they cost nothing, the further digits give values that are right to the last bit. */
    static Precision firstPrecision(Graph component) {
        return isSmall(component) ? Precision.DOUBLE_DOUBLE : Precision.DOUBLE;
    }

    /**
     * Runs the sweeps, and policy iteration if they are not enough. Where that finds no linear solver that fits, the sweeps go on.
     *
     * @return the policy iteration, if it ran
     */
    public <M extends RisingPrecision> Optional<M> run(
            Driver driver, PackedGraph component, Sweeps sweeps, Tolerance tolerance, Supplier<M> policyIteration) {
        Bellman bellman = component.bellman();
        if (this == VALUE_ITERATION || !PolicyEvaluation.fits(bellman, bellman.policyTransitions())) {
            driver.run(sweeps, tolerance);
            return Optional.empty();
        }
        Stop stop = driver.run(sweeps, tolerance, HandOver.whenSlow(2 * FIRST_SWEEPS, bellman::sweeps));
        try {
            return goOn(driver, component, sweeps, stop, tolerance, policyIteration);
        } catch (Interrupted _) {
            // What the sweeps have proven stands.
            driver.mayGoOn();
            return Optional.empty();
        }
    }

    private static <M extends RisingPrecision> Optional<M> goOn(
            Driver driver,
            PackedGraph component,
            Sweeps sweeps,
            Stop first,
            Tolerance tolerance,
            Supplier<M> policyIteration) {
        Bellman bellman = component.bellman();
        Stop stop = first;
        if (stop == Stop.HANDED_OVER
                && !PolicyEvaluation.fillsLittle(
                        component.graph(), component.pairs(sweeps.slots()), driver.resources())) {
            stop = driver.run(
                    sweeps, tolerance, HandOver.whenSlow(HandOver.headStart(bellman.states()), bellman::sweeps));
        }
        if (stop == Stop.PROVEN || !driver.mayGoOn()) {
            return Optional.empty();
        }
        M method = policyIteration.get();
        driver.run(method, tolerance);
        if (stop == Stop.HANDED_OVER && method.lacksSolver() && driver.mayGoOn()) {
            driver.run(sweeps, tolerance);
        }
        return Optional.of(method);
    }
}
