package org.bellvec.solver.shortestpath;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bellvec.graph.Graph;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.numeric.Rounding;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.bound.ValueRange;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.reduction.GraphSolution;

/** What {@link RisingPrecision} needs to know of a stochastic shortest path, and its answer. */
final class PreciseTotal extends RisingPrecision {
    /** Bounds further off than this share of the values come from too few digits. */
    private static final double USELESS_SHARE = 0x1p-10;

    /**
     * Near the top of the range all pairs tie, and the search for an upper bound would find the slowest way round. Within this
     * share of it, the top itself is the bound.
     */
    private static final double NEAR_THE_TOP = 0x1p-40;

    /** A tiny probability keeps about seven digits, though the tolerance would allow it none. */
    private static final double SLACK_SHARE = 0x1p-24;

    private final ValueRange range;
    private final Tolerance tolerance;
    private GraphSolution best;

    /** The start's policy ends. */
    PreciseTotal(
            Graph graph,
            GraphSolution start,
            Supplier<DirectRoute> route,
            ValueRange range,
            Tolerance tolerance,
            Resources resources) {
        super(graph, start.pairs(), route, resources);
        this.range = range;
        this.tolerance = tolerance;
        best = start;
    }

    @Override
    public Real endRate(Precision digits) {
        return digits.of(0);
    }

    @Override
    void estimated(Reals values) {
        // A poor policy can pass the largest value where the optimum does not.
        if (best.error() == Double.POSITIVE_INFINITY && values.largest().doubleValue() <= Rounding.LARGEST_VALUE) {
            best = new GraphSolution(toDoubles(values), policy, Double.POSITIVE_INFINITY);
        }
    }

    @Override
    boolean isUseless(Real distance, Reals values) {
        Real magnitude = values.largest();
        return distance.exceeds(magnitude.times(USELESS_SHARE)) && distance.doubleValue() > tolerance.at(0);
    }

    @Override
    double slack(double value) {
        double slack = Math.min(SLACK_SHARE * Math.abs(value), tolerance.at(0) / 4);
        // It must pass the uncertainty of the weights, which is bounded like this unless rewards can cancel.
        boolean oneSign = range.lowest() >= 0 || range.highest() <= 0;
        return oneSign && slack > 16 * graph.weightError() * graph.states() * Math.abs(value) ? slack : 0;
    }

    @Override
    double ceiling(double value) {
        double top = range.highest();
        return top - value <= Math.min(NEAR_THE_TOP * Math.abs(top), tolerance.at(0) / 4) ? top : Double.NaN;
    }

    @Override
    public Proof conclude(Reals lower, Reals values, Reals upper, Real endRate) {
        double error = 0;
        for (int state = 0; state < policy.length; state++) {
            Real value = values.get(state);
            error = Math.max(
                    error,
                    upper.get(state)
                            .minus(value)
                            .max(value.minus(lower.get(state)))
                            .doubleValue());
        }
        double magnitude = Rounding.saturate(values.largest().doubleValue());
        error += 4 * ROUNDOFF * (error + Rounding.scale(magnitude));
        best = best.orBetter(new GraphSolution(toDoubles(values), policy, error, Bracket.of(lower, upper)));
        return new Proof(error, magnitude, true);
    }

    private static double[] toDoubles(Reals values) {
        return IntStream.range(0, values.length())
                .mapToDouble(state -> values.get(state).doubleValue())
                .toArray();
    }

    GraphSolution best() {
        return best;
    }
}
