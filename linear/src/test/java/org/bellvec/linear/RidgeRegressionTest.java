package org.bellvec.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bellvec.common.MemoryLimitException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RidgeRegressionTest {
    private static final int D = 64;
    private static final double LAMBDA = 1e-6;

    private final Random random = new Random(1);

    private double[] withNorm(int dimension, double norm) {
        double[] x =
                DoubleStream.generate(random::nextGaussian).limit(dimension).toArray();
        double length = Math.sqrt(Arrays.stream(x).map(entry -> entry * entry).sum());
        return Arrays.stream(x).map(entry -> entry * norm / length).toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 32, 45})
    void itEqualsAFreshSolveAndKeepsItsPotentialBounded(int d) {
        RidgeRegression ridge = RidgeRegression.of(d, 0.5);
        SimpleMatrix sigma = new SimpleMatrix(d, 0.5);
        double[] rightSide = new double[d];
        for (int sample = 0; sample < 150; sample++) {
            double[] x = withNorm(d, 3 * random.nextDouble());
            double y = random.nextGaussian();
            ridge.add(x, y);
            sigma.addOuter(x);
            Arrays.setAll(rightSide, k -> rightSide[k] + x[k] * y);
        }
        assertThat(ridge.weights()).containsExactly(sigma.solve(rightSide), within(1e-11));
        double[][] probes = Stream.generate(() -> withNorm(d, 1)).limit(70).toArray(double[][]::new);
        double[] bonuses = new double[probes.length];
        ridge.bonuses(probes, bonuses);
        for (int i = 0; i < probes.length; i++) {
            assertThat(bonuses[i])
                    .isCloseTo(sigma.bonus(probes[i]), within(1e-12))
                    .isCloseTo(ridge.bonus(probes[i]), within(1e-12));
        }
        assertThat(ridge.logDeterminantRatio()).isCloseTo(sigma.logDeterminant() - d * Math.log(0.5), within(1e-9));
        assertThat(ridge.potential()).isPositive().isLessThanOrEqualTo(2 * ridge.logDeterminantRatio());
    }

    @Test
    void aMillionNearlyEqualVectorsLeaveTheBonusesRight() {
        double[] unit = withNorm(D, 1);
        double[][] pool = new double[1000][];
        SimpleMatrix sigma = new SimpleMatrix(D, LAMBDA / 1000);
        for (int i = 0; i < pool.length; i++) {
            double[] x = withNorm(D, 1e-3);
            Arrays.setAll(x, k -> x[k] + unit[k]);
            pool[i] = x;
            sigma.addOuter(x);
        }
        RidgeRegression ridge = RidgeRegression.of(D, LAMBDA);
        for (int i = 0; i < 1_000_000; i++) {
            ridge.add(pool[i % pool.length], 1);
        }
        for (double[] probe : List.of(unit, pool[5], withNorm(D, 1))) {
            assertThat(ridge.bonus(probe)).isCloseTo(sigma.bonus(probe) / Math.sqrt(1000), withinPercentage(1e-4));
        }
    }

    @Test
    void aMillionIdenticalVectorsGiveTheClosedForm() {
        double[] unit = withNorm(D, 1);
        RidgeRegression ridge = RidgeRegression.of(D, LAMBDA);
        for (int i = 0; i < 1_000_000; i++) {
            ridge.add(unit, 3);
        }
        double[] other = withNorm(D, 1);
        double along =
                IntStream.range(0, D).mapToDouble(k -> unit[k] * other[k]).sum();
        double[] bonuses = new double[2];
        ridge.bonuses(new double[][] {unit, other}, bonuses);
        assertThat(bonuses[0]).isCloseTo(1 / Math.sqrt(1e6 + LAMBDA), withinPercentage(1e-4));
        assertThat(bonuses[1])
                .isCloseTo(
                        Math.sqrt(along * along / (1e6 + LAMBDA) + (1 - along * along) / LAMBDA),
                        withinPercentage(1e-4));
        assertThat(ridge.predict(unit)).isCloseTo(3, within(1e-8));
    }

    @Test
    void collinearSamplesLeaveLittleWeightWhereTheyNeverGo() {
        double[] x = {1, 3, 0.5};
        RidgeRegression ridge = RidgeRegression.of(3, 1e-3);
        for (int i = 0; i < 1_000_000; i++) {
            ridge.add(x, 1);
        }
        assertThat(ridge.weights())
                .containsExactly(Arrays.stream(x).map(entry -> entry / 10.25).toArray(), within(2e-4));
    }

    @Test
    void theBonusBoundsHowFarTwoFitsCanDisagree() {
        double bound = 2;
        double slack = 0.3;
        RidgeRegression ridge = RidgeRegression.of(5, slack / (bound * bound));
        double[] difference = withNorm(5, bound);
        ToDoubleFunction<double[]> gap = x ->
                IntStream.range(0, 5).mapToDouble(k -> x[k] * difference[k]).sum();
        double seen = 0;
        for (int i = 0; i < 200; i++) {
            double[] x = i % 7 == 0 ? difference : withNorm(5, 1);
            assertThat(Math.pow(gap.applyAsDouble(x), 2))
                    .isLessThanOrEqualTo(Math.pow(ridge.bonus(x), 2) * (slack + seen) * (1 + 1e-12));
            ridge.add(x, 0);
            seen += Math.pow(gap.applyAsDouble(x), 2);
        }
    }

    @Test
    void badInputChangesNothing() {
        RidgeRegression ridge = RidgeRegression.of(2, 1);
        assertThatThrownBy(() -> ridge.add(new double[3], 1)).hasMessageContaining("3 features");
        assertThatThrownBy(() -> ridge.add(new double[] {1, Double.NaN}, 1)).hasMessageContaining("Feature 1");
        assertThatThrownBy(() -> ridge.add(new double[] {1, 1}, Double.POSITIVE_INFINITY))
                .hasMessageContaining("target");
        assertThat(ridge.bonus(new double[] {1, 0})).isEqualTo(1);
        assertThatThrownBy(() -> RidgeRegression.of(3_000_000, 1))
                .isInstanceOf(MemoryLimitException.class)
                .hasMessageContaining("TB");
    }
}
