package org.bellvec.solver.bound;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.CompensatedSum;

/**
 * Backs up a state whose successors already have values, and bounds the error as it goes (Wilkinson 1963). A pair is repeated
 * until it leaves the state. That chance is a sum and never 1 − p, so even 1e-13 keeps all its digits.
 */
public final class RunningErrorBound {
    private final Graph graph;
    private final double[] values;
    private final double[] errors;
    private final Row row = new Row();
    private double value;
    private double error;
    /** How far the true value can be above the one found, which is at most the error. */
    private double errorAbove;

    /** It reads and writes the arrays. */
    public RunningErrorBound(Graph graph, double[] values, double[] errors) {
        this.graph = graph;
        this.values = values;
        this.errors = errors;
    }

    /** Returns the best pair. The optimum is at most the highest upper end, and that pair earns at least its own lower end. */
    public int backUp(int state) {
        int best = Graph.NONE;
        double highest = Double.NEGATIVE_INFINITY;
        double highestError = 0;
        for (int pair = graph.firstPair(state); pair < graph.firstPair(state + 1); pair++) {
            evaluate(state, graph.read(pair, row));
            if (best == Graph.NONE || value > values[state]) {
                values[state] = value;
                errors[state] = error;
                best = pair;
            }
            if (errorAbove - highestError > highest - value) {
                highest = value;
                highestError = errorAbove;
            }
        }
        errors[state] = Math.max(errors[state], (highest - values[state]) + highestError) * (1 + 8 * ROUNDOFF);
        return best;
    }

    /** It works in differences from the likeliest successor, so that errors follow the rewards and not the values. */
    private void evaluate(int state, Row pair) {
        double reference = valueOf(likeliestTarget(state));
        double leaving = 0;
        double scales = 0;
        double sum = pair.reward();
        double variation = 0;
        double inherited = 0;
        double mostInherited = 0;
        for (int edge = 0; edge < pair.size(); edge++) {
            int target = pair.target(edge);
            if (target != state) {
                double scale = Rounding.scale(pair.weight(edge));
                double difference = valueOf(target) - reference;
                leaving += pair.weight(edge);
                scales += scale;
                sum += pair.weight(edge) * difference;
                variation += difference == 0 ? 0 : Rounding.scale(scale * difference);
                if (target != Graph.END && errors[target] > 0) {
                    inherited +=
                            Math.nextUp(Math.nextUp(pair.weight(edge) + graph.weightError() * scale) * errors[target]);
                    mostInherited = Math.max(mostInherited, errors[target]);
                }
            }
        }
        double step = Rounding.saturate(sum / leaving);
        value = Rounding.saturate(reference + step);
        double relative = graph.weightError() + (2 * pair.size() + 6) * ROUNDOFF;
        double leastLeaving = Math.max(0, leaving - relative * scales - pair.endWeightError());
        double residual = pair.rewardError(graph.weightError())
                + relative * (variation + (sum == 0 ? 0 : Rounding.scale(scales * Rounding.scale(step))))
                + pair.endWeightError() * Math.abs(value);
        error = Math.abs(CompensatedSum.errorOfSum(reference, step))
                + (residual == 0 ? 0 : Math.nextUp(residual / leastLeaving))
                + (inherited == 0
                        ? 0
                        : Math.min(mostInherited, Math.nextUp(inherited / leastLeaving) * (1 + relative)));
        errorAbove = error;
        double mostEarned = sum + pair.rewardError(graph.weightError()) + relative * variation;
        if (mostEarned < 0 && pair.endWeightError() == 0) {
            // A pair that surely loses does so however little is known of its way out.
            double highestStep = Rounding.saturate(mostEarned / (leaving + relative * scales));
            double rounding = 8 * ROUNDOFF * (Rounding.scale(step) + Math.abs(reference));
            errorAbove = Math.min(error, (highestStep - step) + rounding + mostInherited * (1 + relative));
        }
    }

    private int likeliestTarget(int state) {
        int likeliest = Graph.END;
        double most = 0;
        for (int edge = 0; edge < row.size(); edge++) {
            if (row.target(edge) != state && row.weight(edge) > most) {
                most = row.weight(edge);
                likeliest = row.target(edge);
            }
        }
        return likeliest;
    }

    private double valueOf(int target) {
        return target == Graph.END ? 0 : values[target];
    }
}
