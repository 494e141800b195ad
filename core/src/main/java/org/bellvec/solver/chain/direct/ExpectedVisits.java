package org.bellvec.solver.chain.direct;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.bellvec.graph.Graph;
import org.bellvec.numeric.Reals;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.solver.chain.ChainSolvers;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.driver.Resources;
import org.jspecify.annotations.Nullable;

/**
 * The expected visits x = b + xP to the states of a chain that ends, with a proven bound. The states are eliminated where that fills
 * in little, and otherwise a {@link ForwardKrylov} solve runs, so the cost does not grow with the length of an episode.
 *
 * <p>The bound is the better of two. A residual, times the steps that are left from its state, bounds the error of any solver. And
 * by the Markov chain tree theorem, a relative change of ε in one row changes no result by more than 2ε of itself, so an
 * elimination errs by at most two roundings for each of its operations, however slow the chain is (O'Cinneide 1993).
 */
public final class ExpectedVisits extends Equations {
    /** With episodes this short, a residual proves nearly as much as an elimination, and a failed one costs more than a solve. */
    private static final double FEW_STEPS = 2000;

    /** A bound that is this share of the visits is not worth another solve. */
    private static final double GOOD_ENOUGH = 1e-11;

    private final double weightError;
    private final double mostSteps;
    private final double[] inflow;
    private final double[] visits;

    private boolean solved;

    private @Nullable ForwardKrylov krylov;
    private double relativeError = Double.POSITIVE_INFINITY;
    private double error = Double.POSITIVE_INFINITY;
    private double exitError = Double.POSITIVE_INFINITY;

    /**
     * For a graph with one pair in each state. The inflow may be off by as much as the graph's weights.
     *
     * @param mostSteps bounds the expected steps from any state to the end, or is infinite
     *
     * @throws CancellationException if the thread is interrupted
     */
    public ExpectedVisits(Graph graph, double[] inflow, double mostSteps, Resources resources) {
        super(resources);
        this.mostSteps = mostSteps;
        replace(new Chain(graph, IntStream.range(0, graph.states()).toArray()));
        weightError = graph.weightError();
        this.inflow = inflow;
        visits = new double[inflow.length];
        ChainSolvers.of(this).climb();
        if (resources.interrupted()) {
            throw new CancellationException("Interrupted while counting visits");
        }
        if (solved && Double.isFinite(total())) {
            prove();
        } else {
            Arrays.fill(visits, 0);
        }
    }

    @Override
    void substitute(StateElimination exact) {
        solved = true;
        if (exact.solveForwards(inflow, visits)) {
            FillPattern pattern = exact.pattern();
            double roundings = 2.0 * (double) pattern.work()
                    + 8.0 * pattern.entries()
                    + 10.0 * chain().states()
                    + 2.0 * chain().edges();
            relativeError =
                    StrictMath.expm1(1.01 * (roundings * ROUNDOFF + 2 * (chain().states() + 1.0) * weightError));
        }
    }

    /** Even a solve that falls short leaves visits, and they get a bound. */
    @Override
    boolean refine(boolean patient, Budget budget) {
        solved = true;
        krylov = krylov == null ? new ForwardKrylov(chain(), inflow) : krylov;
        boolean good = krylov.solve(PreconditionedKrylov.iterations(patient), resources, budget);
        krylov.copyVisits(visits);
        return good;
    }

    @Override
    public boolean isReused() {
        return false;
    }

    @Override
    public boolean prefersKrylov() {
        return mostSteps <= FEW_STEPS && chain().edges() > LEAST_EDGES;
    }

    private void prove() {
        double[] residuals = residualBounds();
        double imbalance = Arrays.stream(residuals).sum();
        double total = total();
        exitError = Math.min(imbalance, relativeError * Arrays.stream(inflow).sum());
        error = Math.min(imbalance * mostSteps, relativeError * total);
        double[] steps = error <= GOOD_ENOUGH * total ? null : stepsLeft();
        if (steps != null) {
            error = Math.min(
                    error,
                    IntStream.range(0, visits.length)
                            .mapToDouble(state -> residuals[state] * steps[state])
                            .sum());
        }
    }

    /** Bounds each state's inflow minus its outflow, under the true weights. */
    private double[] residualBounds() {
        double[] sums = Arrays.copyOf(inflow, chain().states() + 1);
        double[] sizes = sums.clone();
        double[] lost = new double[sums.length];
        for (int state = 0; state < chain().states(); state++) {
            for (int edge = chain().firstEdge(state); edge < chain().firstEdge(state + 1); edge++) {
                double flow = visits[state] * chain().weight(edge);
                int target = chain().target(edge);
                lost[target] += CompensatedSum.errorOfSum(sums[target], flow);
                sums[target] += flow;
                sizes[target] += Rounding.scale(flow);
                lost[state] += CompensatedSum.errorOfSum(sums[state], -flow);
                sums[state] -= flow;
                sizes[state] += Rounding.scale(flow);
            }
        }
        double secondOrder = 2.0 * chain().edges() * ROUNDOFF;
        double share = weightError + 2 * ROUNDOFF + secondOrder * secondOrder;
        double[] bounds = new double[chain().states()];
        Arrays.setAll(bounds, state -> 1.01 * (Math.abs(sums[state] + lost[state]) + share * sizes[state]));
        return bounds;
    }

    /** Upper bounds on the expected steps to the end: any t whose mean falls by at least 1 in each step. Null if none is found. */
    private double @Nullable [] stepsLeft() {
        double[] ones = new double[chain().states()];
        double[] steps = new double[chain().states()];
        Arrays.fill(ones, 1);
        StateElimination factors = factors(precision);
        if (factors != null) {
            factors.solve(Reals.over(ones), Reals.over(steps));
        } else {
            Budget budget = resources.budget(new PreconditionedKrylov(this, true).mostWork());
            try (IterativeRefinement refinement = new IterativeRefinement(this, null)) {
                refinement.solve(Reals.over(ones), Reals.over(steps), precision.of(1e-14), true, budget);
            }
        }
        double leastFall = Double.POSITIVE_INFINITY;
        for (int state = 0; state < steps.length; state++) {
            double fall = 0;
            double size = 0;
            for (int edge = chain().firstEdge(state); edge < chain().firstEdge(state + 1); edge++) {
                int target = chain().target(edge);
                double term = chain().weight(edge) * (steps[state] - (target < steps.length ? steps[target] : 0));
                fall += term;
                size += Math.abs(term);
            }
            int terms = chain().firstEdge(state + 1) - chain().firstEdge(state);
            leastFall = Math.min(leastFall, fall - (weightError + (terms + 4) * ROUNDOFF) * size);
        }
        double fall = leastFall;
        return fall > 0 ? Arrays.stream(steps).map(each -> each / fall).toArray() : null;
    }

    public double of(int state) {
        return visits[state];
    }

    public double total() {
        return Arrays.stream(visits).sum();
    }

    /** Bounds the sum of all states' errors. */
    public double error() {
        return error;
    }

    /** Bounds the sum of the errors in how much leaves by each edge that ends the episode, at that edge's true weight. */
    public double exitError() {
        return exitError;
    }
}
