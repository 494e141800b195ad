package org.bellvec.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;

/** Pearson's test of draws against a distribution. Seeds are fixed, so the level only guards against bad luck in them. */
public final class Fit {
    private Fit() {}

    /** Cells with an expected count below 5 are pooled. */
    public static void assertFits(long[] counts, double[] probabilities) {
        double total = (double) Arrays.stream(counts).sum();
        double statistic = 0;
        double pooledCount = 0;
        double pooledExpected = 0;
        int cells = 0;
        for (int i = 0; i < counts.length; i++) {
            assertThat(probabilities[i] > 0 || counts[i] == 0)
                    .as("cell %d is impossible", i)
                    .isTrue();
            pooledCount += (double) counts[i];
            pooledExpected += total * probabilities[i];
            if (pooledExpected >= 5) {
                statistic += (pooledCount - pooledExpected) * (pooledCount - pooledExpected) / pooledExpected;
                pooledCount = 0;
                pooledExpected = 0;
                cells++;
            }
        }
        assertThat(statistic).isLessThan(ChiSquaredDistribution.of(cells).inverseSurvivalProbability(1e-6));
    }

    /** Sorts 50,000 draws into 40 cells by their cumulative probability. */
    public static void assertFits(DoubleSupplier draw, DoubleUnaryOperator cumulative) {
        long[] counts = new long[40];
        for (int i = 0; i < 50_000; i++) {
            counts[Math.min(39, (int) (40 * cumulative.applyAsDouble(draw.getAsDouble())))]++;
        }
        double[] even = new double[40];
        Arrays.fill(even, 1.0 / 40);
        assertFits(counts, even);
    }
}
