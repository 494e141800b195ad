package org.bellvec.structured;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Require;
import org.bellvec.structured.definition.Law;

/** A part of the state that moves by itself, whatever the action. Immutable. */
public final class MarkovChain {
    private final List<Distribution> rows;

    private MarkovChain(Points points, IntFunction<Distribution> row) {
        Memory.requireHeap("A chain of " + points.size() + " points", 8.0 * points.size() * points.size());
        rows = IntStream.range(0, points.size()).mapToObj(row).toList();
    }

    /** The chain that moves from point i to point j with {@code probabilities[i][j]}. Rows are checked as distributions are. */
    public static MarkovChain of(Points points, double[][] probabilities) {
        if (probabilities.length != points.size()) {
            throw new IllegalArgumentException(
                    "There are " + probabilities.length + " rows for " + points.size() + " points");
        }
        return new MarkovChain(points, from -> {
            try {
                return Distribution.of(points, probabilities[from]);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "The chain's row from " + points.domain.labels().name(from) + ": " + e.getMessage(), e);
            }
        });
    }

    /**
     * Tauchen's (1986) chain for x′ = persistence·x + deviation·ε, with a standard normal ε. Its points are evenly spaced within
     * {@code width} stationary standard deviations of 0, and x′ is rounded to the nearest.
     */
    public static MarkovChain tauchen(int count, double persistence, double deviation, double width) {
        double end = Require.positive("width", width) * stationaryDeviation(persistence, deviation);
        Points points = Points.evenlySpaced(-end, end, count);
        return new MarkovChain(points, from -> Distribution.normal(points, persistence * points.get(from), deviation));
    }

    /**
     * Rouwenhorst's (1995) chain for the same process. It has the right variance and autocorrelation at any count above 1, so it
     * suits a persistence near 1.
     */
    public static MarkovChain rouwenhorst(int count, double persistence, double deviation) {
        double end = Math.sqrt(count - 1.0) * stationaryDeviation(persistence, deviation);
        Points points = Points.evenlySpaced(-end, end, count);
        double stay = (1 + persistence) / 2;
        // The chain counts how many of count − 1 independent switches are on.
        return new MarkovChain(points, on -> {
            double[] stayOn = Distribution.binomial(on, stay).probabilities;
            double[] turnOn = Distribution.binomial(count - 1 - on, 1 - stay).probabilities;
            double[] row = new double[count];
            for (int i = 0; i < stayOn.length; i++) {
                for (int j = 0; j < turnOn.length; j++) {
                    row[i + j] += stayOn[i] * turnOn[j];
                }
            }
            return Distribution.of(points, row);
        });
    }

    private static double stationaryDeviation(double persistence, double deviation) {
        if (!(Math.abs(persistence) < 1)) {
            throw new IllegalArgumentException("The persistence must be between -1 and 1, not " + persistence);
        }
        return Require.positive("standard deviation", deviation) / Math.sqrt(1 - persistence * persistence);
    }

    /** The chain of an increasing function of this one, such as {@code StrictMath::exp}. */
    public MarkovChain map(DoubleUnaryOperator increasing) {
        Points mapped = points().map(increasing);
        return new MarkovChain(mapped, from -> rows.get(from).on(mapped));
    }

    List<Law> laws() {
        return rows.stream().map(Distribution::law).toList();
    }

    /** The values. */
    public Points points() {
        return rows.getFirst().points();
    }

    /** The probability of moving between two points, counted from 0. */
    public double probability(int from, int to) {
        return rows.get(from).probability(to);
    }
}
