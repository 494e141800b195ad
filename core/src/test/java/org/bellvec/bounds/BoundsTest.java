package org.bellvec.bounds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.bellvec.runtime.Radii;
import org.junit.jupiter.api.Test;

class BoundsTest {
    private static final double[] MEANS = {0.02, 0.3, 0.5, 0.9};

    private static List<Bound> forCoin(double p) {
        double variance = p * (1 - p);
        double deviation = Math.max(p, 1 - p);
        return List.of(
                Bounds.chebyshev(variance),
                Bounds.bernoulli(p),
                Bounds.chernoff(lambda -> Math.log(1 - p + p * Math.exp(lambda)) - lambda * p),
                Bounds.hoeffding(1),
                Bounds.subGaussian(0.5),
                Bounds.bernstein(variance, deviation),
                Bounds.azuma(deviation),
                Bounds.finiteClass(3),
                Bounds.gridCover(2, 0.01),
                Bounds.totalVariation(2));
    }

    @Test
    void eachLiesAboveTheExactBinomialTail() {
        for (double p : MEANS) {
            for (int n : new int[] {1, 10, 200}) {
                BinomialDistribution exact = BinomialDistribution.of(n, p);
                for (double epsilon = 0.0137; epsilon < 1; epsilon *= 1.7) {
                    double above = exact.survivalProbability((int) Math.ceil(n * (p + epsilon)) - 1);
                    double below = exact.cumulativeProbability((int) Math.floor(n * (p - epsilon)));
                    assertThat(Bounds.markov(p).tail(n, epsilon)).isGreaterThanOrEqualTo(above);
                    for (Bound bound : forCoin(p)) {
                        assertThat(bound.tail(n, epsilon)).isGreaterThanOrEqualTo(above);
                        assertThat(bound.twoSided().tail(n, epsilon)).isGreaterThanOrEqualTo(above + below - 1e-15);
                    }
                }
            }
        }
    }

    @Test
    void eachLiesAboveTheExactGaussianTail() {
        NormalDistribution mean = NormalDistribution.of(0, 3 / Math.sqrt(25));
        for (Bound bound : List.of(Bounds.subGaussian(3), Bounds.chebyshev(9), Bounds.chernoff(l -> 4.5 * l * l))) {
            for (double epsilon = 0.01; epsilon < 10; epsilon *= 2) {
                assertThat(bound.tail(25, epsilon)).isGreaterThan(mean.survivalProbability(epsilon));
                assertThat(bound.twoSided().tail(25, epsilon)).isGreaterThan(2 * mean.survivalProbability(epsilon));
            }
        }
    }

    @Test
    void radiusSampleSizeAndTailInvertOneAnother() {
        for (Bound oneSided : forCoin(0.3)) {
            for (Bound bound : List.of(oneSided, oneSided.twoSided())) {
                double radius = bound.radius(5000, 0.05);
                assertThat(bound.tail(5000, radius)).isCloseTo(0.05, within(1e-9));
                assertThat(bound.samples(radius * (1 + 1e-9), 0.05)).hasValue(5000);
            }
        }
    }

    @Test
    void theClosedFormsComeOut() {
        assertThat(Bounds.hoeffding(1).twoSided().samples(0.01, 0.05)).hasValue(18445);
        assertThat(Bounds.chebyshev(0.25).twoSided().samples(0.0125, 0.25)).hasValue(6400);
        assertThat(Bounds.markov(2).tail(1, 6)).isEqualTo(0.25);
        assertThat(Bounds.markov(2).samples(1, 0.05)).isEmpty();
        assertThat(Bounds.hoeffding(new double[] {1, 7}).tail(2, 3))
                .isCloseTo(Math.exp(-2 * 4 * 9 / 50.0), within(1e-14));
        assertThat(Bounds.azuma(new double[] {1, 7}).tail(2, 3)).isCloseTo(Math.exp(-36 / 100.0), within(1e-14));
        assertThat(Bounds.finiteClass(40).twoSided().radius(100, 0.1))
                .isCloseTo(Math.sqrt(Math.log(800) / 200), within(1e-14));
        assertThat(Bounds.gridCover(5, 0.3).twoSided().radius(900, 0.1))
                .isCloseTo(0.6 + Math.sqrt((5 * Math.log(4) + Math.log(20)) / 1800), within(1e-14));
        assertThat(Bounds.totalVariation(5000).radius(90000, 0.1))
                .isCloseTo(Math.sqrt((5000 * Math.log(2) + Math.log(10)) / 180000), within(1e-14));
        assertThat(Bounds.regretToSamples(10, 0.5, 0.1)).isCloseTo(1e4, within(1e-8));
        assertThat(Bounds.samplesToRegret(8, 2, 1000)).isCloseTo(400, within(1e-9));
    }

    @Test
    void theAgentsRadiiAreThoseOfTheBounds() {
        double logTerm = Math.log(1 / 0.01);
        assertThat(Radii.hoeffding(3, 40, logTerm))
                .isCloseTo(Bounds.hoeffding(3).radius(40, 0.01), within(1e-13));
        assertThat(Radii.bernstein(0.2, 3, 40, logTerm))
                .isCloseTo(Bounds.bernstein(0.2, 3).radius(40, 0.01), within(1e-13));
    }

    @Test
    void chernoffFindsTheMinimumAtAnyScaleAndInsideADomain() {
        for (double sigma : new double[] {1e-9, 1, 1e9}) {
            assertThat(Bounds.chernoff(l -> l * l * sigma * sigma / 2).tail(8, sigma))
                    .isCloseTo(Math.exp(-4), within(1e-12));
        }
        // An exponential variable: its two tails differ, and ψ ends at λ = 1.
        Bound exponential = Bounds.chernoff(lambda -> -Math.log(1 - lambda) - lambda);
        double above = Math.exp(-30 * (0.5 - Math.log(1.5)));
        double below = Math.exp(-30 * (-0.5 - Math.log(0.5)));
        assertThat(exponential.twoSided().tail(30, 0.5)).isCloseTo(above + below, within(1e-12));
        assertThat(Bounds.bernoulli(0.9).tail(10, 0.1)).isCloseTo(Math.pow(0.9, 10), within(1e-12));
    }

    @Test
    void argumentsOutOfRangeAreNamed() {
        assertThatThrownBy(() -> Bounds.markov(1).twoSided()).hasMessageContaining("one-sided");
        assertThatThrownBy(() -> Bounds.hoeffding(1).radius(10, 1)).hasMessageContaining("delta");
        assertThatThrownBy(() -> Bounds.hoeffding(Double.NaN)).hasMessageContaining("range");
    }
}
