package org.bellvec.linear.offline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.bellvec.backup.Sweeper;
import org.bellvec.linear.FeatureMap;
import org.bellvec.linear.regression.DenseCovariance;
import org.bellvec.linear.regression.FeatureVector;
import org.bellvec.linear.regression.Gram;
import org.bellvec.linear.regression.SharedRegression;
import org.bellvec.model.TypedPolicy;
import org.bellvec.offline.FitOptions;
import org.bellvec.offline.NumericLog;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.LinearKernels;
import org.bellvec.tabular.ValueRange;

/**
 * The penalised Q-function of a log, and its greedy policy. Values are measured from the lowest possible one, so that the ridge
 * pulls what the log does not show towards the worst.
 */
public final class PenalizedQ implements TypedPolicy<double[]> {
    static final double LAMBDA = 0.01;

    /** Without a horizon, sweeps go on until what is left is this share of the range: for a choice or a share, and for a value. */
    private static final double ROUGH = 1e-3;

    private static final double FINE = 1e-6;

    /** A fit that has not settled after so many is refused. */
    private static final int MOST_SWEEPS = 2_000_000;

    private final List<NumericLog.Row> rows;
    private final FeatureMap<double[]> features;
    private final ValueRange range;
    private final SharedRegression regression;
    private final double[][] bonuses;
    private final double beta;
    private final boolean[] logged;

    /** By step, or one for all. */
    private final List<double[][]> weights = new ArrayList<>();

    public PenalizedQ(
            List<NumericLog.Row> rows,
            int actions,
            FeatureMap<double[]> features,
            ValueRange range,
            FitOptions options) {
        this.rows = rows;
        this.features = features;
        this.range = range;
        int dimension = features.dimension();
        Gram.requireFits(dimension, 2.0 * actions);
        Memory.requireHeap("The policy", 8.0 * range.horizon() * actions * (dimension + 40.0));
        LinearKernels kernels = Sweeper.resolve(options.kernels()).linear();
        // The ridge takes about λ/n of the value in each step, which must not add up over a long horizon.
        double lambda = Math.min(LAMBDA, 1 / range.length(0));
        regression = new SharedRegression(
                features, actions, () -> new DenseCovariance(new Gram(dimension, lambda, kernels)), kernels);
        logged = new boolean[actions];
        for (NumericLog.Row row : rows) {
            Interrupted.check();
            logged[row.action()] = true;
            // Endings are handled here, since one is worth more than the lowest value.
            regression.add(
                    FeatureVector.of(features, row.state()),
                    row.action(),
                    range.sign() * row.reward() - range.floor(0) / range.length(0),
                    FeatureVector.of(features, row.next()),
                    false,
                    _ -> true);
        }
        bonuses = regression.bonuses();
        // Hoeffding's radius for a mean of rewards, with the leverage in place of 1/n.
        beta = span(0) / range.length(0) * Math.sqrt(-options.pessimism() * StrictMath.log(options.delta()) / 2);
        optimize();
    }

    /** How many steps a bound sums. */
    static int steps(ValueRange range) {
        return steps(range, ROUGH);
    }

    private static int steps(ValueRange range, double negligible) {
        return range.horizon() > 0
                ? range.horizon()
                : (int) Math.clamp(
                        Math.ceil(StrictMath.log(negligible) / StrictMath.log(range.discount())), 1, MOST_SWEEPS);
    }

    /** Whether the sweep with this many left, which moved no value by more than the change, is the last. */
    private boolean isLast(int left, double change, double span, double negligible) {
        if (range.horizon() > 0) {
            return left == 0;
        }
        int steps = steps(range, negligible);
        // The first sweep reads no fitted value. After it, the changes to come must add up to a tiny share of one
        // step's range.
        if (left < steps - 1 && change <= FINE * span * (1 - range.discount()) / range.length(0)) {
            return true;
        }
        if (left == 0 && steps == MOST_SWEEPS) {
            throw new IllegalArgumentException("At a discount of " + range.discount()
                    + ", the fit has not settled after " + MOST_SWEEPS + " sweeps. Use a lower discount, or a horizon");
        }
        return left == 0;
    }

    private double span(int step) {
        return range.cap(step) - range.floor(step);
    }

    private void optimize() {
        double[][] later = regression.newWeights();
        for (int step = steps(range) - 1; step >= 0; step--) {
            Interrupted.check();
            double[][] predicted = regression.predict(later);
            double ofEnding = -range.floor(step + 1);
            double span = span(step + 1);
            IntToDoubleFunction penalized = row -> {
                int action = choice(predicted, row);
                return predicted[action][row] - beta * bonuses[action][row];
            };
            later = regression.newWeights();
            double change = sweep(1, penalized, ofEnding, span, later);
            boolean last = isLast(step, change, span, ROUGH);
            if (range.horizon() > 0 || last) {
                weights.addFirst(later);
            }
            if (last) {
                return;
            }
        }
    }

    private double sweep(double ofReward, IntToDoubleFunction valueOf, double ofEnding, double cap, double[][] fitted) {
        return regression.sweep(
                ofReward,
                range.discount(),
                row -> rows.get(row).done() ? ofEnding : Math.clamp(valueOf.applyAsDouble(row), 0, cap),
                fitted);
    }

    private double[][] weightsAt(int step) {
        return weights.get(range.horizon() > 0 ? step : 0);
    }

    private int choice(double[][] predicted, int row) {
        return choice(action -> predicted[action][row], action -> bonuses[action][row]);
    }

    /** A logged pair has a bonus below 1. Where no action has, it takes the one that is best known. */
    private int choice(IntToDoubleFunction predicted, IntToDoubleFunction bonusOf) {
        int best = -1;
        double highest = 0;
        boolean shown = false;
        for (int action = 0; action < logged.length; action++) {
            double bonus = bonusOf.applyAsDouble(action);
            double merit = bonus < 1 ? predicted.applyAsDouble(action) - beta * bonus : -bonus;
            if (logged[action] && (best < 0 || (shown == (bonus < 1) ? merit > highest : !shown))) {
                best = action;
                highest = merit;
                shown = bonus < 1;
            }
        }
        return best;
    }

    private double bonus(FeatureVector x, int action) {
        return Math.sqrt(regression.block(action).leverage(x));
    }

    @Override
    public int action(int step, double[] state) {
        FeatureVector x = FeatureVector.of(features, state);
        return choice(action -> x.dot(weightsAt(step)[action]), action -> bonus(x, action));
    }

    /** With the range's sign. */
    public double value(List<double[]> starts) {
        return range.floor(0) + evaluate(starts, FINE, 1, _ -> 0, step -> -range.floor(step), this::span);
    }

    public double thinShare(List<double[]> starts, long thinBelow) {
        double all = evaluate(starts, ROUGH, 0, _ -> 1, _ -> 0, range::length);
        double thin = evaluate(
                starts, ROUGH, 0, bonus -> bonus * bonus * (double) thinBelow > 1 ? 1 : 0, _ -> 0, range::length);
        return all > 0 ? Math.min(1, thin / all) : 1;
    }

    /** Fitted Q-evaluation, for a step that pays a share of the reward and a function of its bonus. */
    private double evaluate(
            List<double[]> starts,
            double negligible,
            double ofReward,
            DoubleUnaryOperator ofBonus,
            IntToDoubleFunction ofEnding,
            IntToDoubleFunction cap) {
        double[][] fitted = regression.newWeights();
        int[] policy = new int[rows.size()];
        int last = steps(range, negligible) - 1;
        for (int step = last; step >= 0; step--) {
            Interrupted.check();
            if (range.horizon() > 0 ? step < last : step == last) {
                double[][] own = regression.predict(weightsAt(step + 1));
                Arrays.setAll(policy, row -> choice(own, row));
            }
            double[][] predicted = regression.predict(fitted);
            double ending = ofEnding.applyAsDouble(step + 1);
            double highest = cap.applyAsDouble(step + 1);
            IntToDoubleFunction followed =
                    row -> predicted[policy[row]][row] + ofBonus.applyAsDouble(bonuses[policy[row]][row]);
            double change = sweep(ofReward, followed, ending, highest, fitted);
            if (isLast(step, change, highest, negligible)) {
                break;
            }
        }
        double sum = 0;
        for (double[] start : starts) {
            FeatureVector x = FeatureVector.of(features, start);
            int action = action(0, start);
            sum += Math.clamp(x.dot(fitted[action]) + ofBonus.applyAsDouble(bonus(x, action)), 0, cap.applyAsDouble(0));
        }
        return sum / starts.size();
    }
}
