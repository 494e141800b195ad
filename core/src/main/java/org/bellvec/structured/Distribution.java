package org.bellvec.structured;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.Require;
import org.bellvec.structured.definition.Law;

/** The law of a shock: points, and the probability of each. Immutable. */
public final class Distribution {
    private final Points points;
    final double[] probabilities;
    /** How far from 1 the given sum was, if it had to be rescaled. */
    private final double rescale;

    private Distribution(Points points, double[] probabilities, double rescale) {
        this.points = points;
        this.probabilities = probabilities;
        this.rescale = rescale;
    }

    /**
     * A probability for each point. A sum within 1e-5 of 1 is rescaled.
     *
     * @throws IllegalArgumentException for any other sum, or a negative probability
     */
    public static Distribution of(Points points, double... probabilities) {
        if (probabilities.length != points.size()) {
            throw new IllegalArgumentException(
                    "There are " + probabilities.length + " probabilities for " + points.size() + " points");
        }
        double[] clean = Arrays.stream(probabilities)
                .map(p -> p >= -Distributions.DUST ? Math.max(0, p) : p)
                .toArray();
        double sum = Distributions.checkedSum(clean, () -> "The probabilities on " + points);
        return Distributions.sumsToOne(sum, clean.length, 0)
                ? new Distribution(points, clean, 0)
                : new Distribution(
                        points, Arrays.stream(clean).map(p -> p / sum).toArray(), Math.abs(sum - 1));
    }

    /** The same probability for each point. */
    public static Distribution uniform(Points points) {
        double[] probabilities = new double[points.size()];
        Arrays.fill(probabilities, 1.0 / points.size());
        return of(points, probabilities);
    }

    /**
     * A random number rounded to the nearest point, so that the outer points take the tails.
     *
     * @param cumulative its distribution function, such as the {@code cumulativeProbability} of a distribution of Commons
     *     Statistics
     */
    public static Distribution rounded(Points points, DoubleUnaryOperator cumulative) {
        return cells(points, cumulative, x -> 1 - cumulative.applyAsDouble(x));
    }

    /** A normal number, {@link #rounded} to the points. */
    public static Distribution normal(Points points, double mean, double deviation) {
        return cells(points, NormalDistribution.of(mean, Require.positive("standard deviation", deviation)));
    }

    /** A gamma number, {@link #rounded} to the points. */
    public static Distribution gamma(Points points, double shape, double scale) {
        return cells(points, GammaDistribution.of(Require.positive("shape", shape), Require.positive("scale", scale)));
    }

    /** A Poisson number, capped at {@code most}. */
    public static Distribution poisson(double mean, int most) {
        PoissonDistribution law = PoissonDistribution.of(Require.positive("mean", mean));
        return cells(
                Points.range(0, most), x -> law.cumulativeProbability((int) x), x -> law.survivalProbability((int) x));
    }

    /** The number of successes in independent trials. */
    public static Distribution binomial(int trials, double probability) {
        BinomialDistribution law = BinomialDistribution.of(trials, probability);
        return of(
                Points.range(0, trials),
                IntStream.rangeClosed(0, trials).mapToDouble(law::probability).toArray());
    }

    private static Distribution cells(Points points, ContinuousDistribution law) {
        return cells(points, law::cumulativeProbability, law::survivalProbability);
    }

    /** Each cell is measured from the nearer end, where small probabilities keep their digits. */
    private static Distribution cells(Points points, DoubleUnaryOperator below, DoubleUnaryOperator above) {
        double[] probabilities = new double[points.size()];
        double belowStart = 0;
        double aboveStart = 1;
        for (int i = 0; i < probabilities.length; i++) {
            boolean last = i == probabilities.length - 1;
            double edge = last ? 0 : (points.get(i) + points.get(i + 1)) / 2;
            double belowEnd = last ? 1 : below.applyAsDouble(edge);
            double aboveEnd = last ? 0 : above.applyAsDouble(edge);
            probabilities[i] = belowStart < 0.5 ? belowEnd - belowStart : aboveStart - aboveEnd;
            belowStart = belowEnd;
            aboveStart = aboveEnd;
        }
        return of(points, probabilities);
    }

    /** The law of an increasing function of this shock. */
    public Distribution map(DoubleUnaryOperator increasing) {
        return on(points.map(increasing));
    }

    Distribution on(Points others) {
        return new Distribution(others, probabilities, rescale);
    }

    Law law() {
        return new Law(probabilities, rescale);
    }

    /** The values. */
    public Points points() {
        return points;
    }

    /** The probability of one of the points, counted from 0. */
    public double probability(int index) {
        return probabilities[index];
    }
}
