package org.bellvec.solver.shortestpath;

import java.util.Arrays;
import org.bellvec.numeric.Rounding;
import org.bellvec.simd.Change;
import org.bellvec.solver.chain.iterative.PartialEvaluation;
import org.bellvec.solver.driver.Digits;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.SweptRows;
import org.bellvec.solver.reduction.GraphSolution;
import org.jspecify.annotations.Nullable;

/**
 * Optimistic value iteration (after Hartmanns and Kaminski 2020): find bounds by any means, and prove each with one sweep. In the
 * graph some policy surely ends, and every endless one is infinitely bad.
 *
 * <p>A sweep that raises every entry of L proves L ≤ V*, and that its greedy policy ends and earns at least L. One that lowers
 * every entry of U proves U ≥ V*. To find them, it iterates with each reward perturbed by −ε, and then by +ε. They differ by about
 * 2ε times the episode's length, so one round shows how small ε must be.
 */
final class OptimisticValueIteration implements Strategy.Sweeps {
    private static final double FIRST_SHARE = 1.0 / 1024;

    /** ε must stand this far above the rounding of a sweep, or nothing could be proven. */
    private static final int LEAST_PERTURBATION_IN_NOISE = 3;

    private final SweptRows graph;
    private final Bellman bellman;
    private final Tolerance tolerance;
    private final boolean evaluates;
    private final int[] slots;
    private final Backup optimal;

    private final Iterate lower;
    private final Iterate upper;
    private final Digits digits = new Digits();

    private boolean seeksUpper;
    private boolean hasUpper;
    private int[] lowerPolicy = {};
    private @Nullable PartialEvaluation evaluation;
    private @Nullable GraphSolution best;
    /** ε as a share of the tolerance. */
    private double share = FIRST_SHARE;

    private double perturbation;
    private double residual;
    private long sweeps;
    private long lastSweepForUpper;

    OptimisticValueIteration(SweptRows graph, double[] initial, Tolerance tolerance, boolean evaluates) {
        this(graph, null, initial, tolerance, evaluates);
    }

    /** If slots are given, it takes them as each state's only ones. */
    OptimisticValueIteration(
            SweptRows graph, int @Nullable [] given, double[] initial, Tolerance tolerance, boolean evaluates) {
        this.graph = graph;
        this.tolerance = tolerance;
        this.evaluates = evaluates;
        bellman = graph.bellman();
        slots = given == null ? bellman.newSlots() : given;
        optimal = given == null ? bellman.optimal(0, slots) : bellman.under(0, slots);

        lower = new Iterate(Arrays.copyOf(initial, slots.length));
        upper = new Iterate(bellman.newValues());
    }

    @Override
    public String name() {
        return "optimistic value iteration";
    }

    @Override
    public Proof step() {
        Iterate iterate = seeksUpper ? upper : lower;
        Change change = optimal.apply(iterate.values(), iterate.spare());
        double magnitude = change.largestValue();
        double allowed = tolerance.at(magnitude);
        double floor = LEAST_PERTURBATION_IN_NOISE * graph.noise(change);
        double size = Math.max(share * allowed, floor);
        perturbation = seeksUpper ? size : -size;
        residual = Math.max(change.highestDelta() + perturbation, -(change.lowestDelta() + perturbation));
        sweeps++;
        if (!(magnitude <= Rounding.LARGEST_VALUE)) {
            return proof(0, true);
        }
        if (residual > size / 2) {
            iterate.swap();
            perturb(iterate.values());
            // +ε can make a cheap loop worth staying in. Then U rises for ever, and only a smaller ε helps.
            if (seeksUpper && sweeps > lastSweepForUpper && size > floor) {
                hasUpper = false;
                seekLower(1.0 / 16);
            }
        } else if (seeksUpper) {
            narrow(allowed);
            return proof(magnitude, size == floor);
        } else {
            seekUpper();
        }
        return proof(magnitude, false);
    }

    private Proof proof(double magnitude, boolean last) {
        return new Proof(best == null ? Double.POSITIVE_INFINITY : best.error(), magnitude, last);
    }

    @Override
    public void accelerate() {
        if (evaluates && residual > Math.abs(perturbation) / 2) {
            if (evaluation == null) {
                evaluation = new PartialEvaluation(
                        bellman, slots, plain -> new AdjustedBackup(bellman, plain, this::perturb));
            }
            evaluation.run(seeksUpper ? upper : lower, residual, Math.abs(perturbation) / 4);
        }
    }

    private void perturb(double[] values) {
        for (int state = 0; state < bellman.states(); state++) {
            values[state] += perturbation;
        }
    }

    private void seekUpper() {
        lowerPolicy = slots.clone();
        if (!hasUpper) {
            System.arraycopy(lower.values(), 0, upper.values(), 0, slots.length);
        }
        seeksUpper = true;
        lastSweepForUpper = 1000 + 5 * sweeps;
        evaluation = null;
    }

    private void seekLower(double factor) {
        share *= factor;
        seeksUpper = false;
        residual = 0;
        evaluation = null;
    }

    /** Keeps what the round has proven. Both sides are nearly linear in ε, so the next starts almost where it will end. */
    private void narrow(double allowed) {
        GraphSolution found = Midpoints.between(graph, lower.values(), upper.values(), lowerPolicy);
        best = best == null ? found : best.orBetter(found);
        double factor = allowed < found.error() ? allowed / found.error() / 2 : 0.5;
        for (int state = 0; state < bellman.states(); state++) {
            double step = (upper.values()[state] - lower.values()[state]) / 2 * (1 - factor);
            lower.values()[state] += step;
            upper.values()[state] -= step;
        }
        hasUpper = true;
        seekLower(factor);
    }

    @Override
    public double fractionDone() {
        return digits.fractionDone(residual, Math.abs(perturbation));
    }

    @Override
    public int[] slots() {
        return slots;
    }

    /** Until both sides are proven, the lower iterate and the latest greedy policy. */
    GraphSolution best() {
        return best != null
                ? best
                : new GraphSolution(
                        Arrays.copyOf(lower.values(), bellman.states()), graph.pairs(slots), Double.POSITIVE_INFINITY);
    }
}
