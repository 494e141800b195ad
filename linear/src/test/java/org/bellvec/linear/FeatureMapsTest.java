package org.bellvec.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.linear.regression.Covariance;
import org.bellvec.linear.regression.DenseCovariance;
import org.bellvec.linear.regression.FeatureVector;
import org.bellvec.linear.regression.Gram;
import org.bellvec.linear.regression.SparseCovariance;
import org.junit.jupiter.api.Test;

class FeatureMapsTest {
    private static final double[] LOW = {-1, 0};
    private static final double[] HIGH = {1, 10};

    private static double[] at(FeatureMap<double[]> map, double... state) {
        return FeatureVector.of(map, state).dense(map.dimension());
    }

    private static double similarity(FeatureMap<double[]> map, double[] one, double[] other) {
        return FeatureVector.of(map, one).dot(at(map, other));
    }

    @Test
    void theFourierBasisIsItsCosines() {
        double[] features = at(FeatureMaps.fourier(LOW, HIGH, 5), -0.4, 7);
        for (int index = 0; index < 36; index++) {
            int first = index % 6;
            int second = index / 6;
            assertThat(features[index] / features[0] * Math.max(1, Math.hypot(first, second)))
                    .isCloseTo(Math.cos(Math.PI * (0.3 * first + 0.7 * second)), within(1e-12));
        }
    }

    @Test
    void radialFeaturesAreNormalisedGaussians() {
        double[] features = at(FeatureMaps.radial(LOW, HIGH, 3, 0.5), -0.4, 7);
        assertThat(Arrays.stream(features).sum()).isCloseTo(1, within(1e-12));
        // In units of the spacing the state is (0.6, 1.4), and the centres are (1, 2) and (0, 0).
        assertThat(features[7] / features[0]).isCloseTo(Math.exp(-2 * (0.16 + 0.36 - 0.36 - 1.96)), within(1e-9));
        assertThat(at(FeatureMaps.radial(LOW, HIGH, 3, 1e-9), -0.4, 7)[4]).isEqualTo(1);
    }

    @Test
    void tilesOverlapLessAsStatesMoveApart() {
        FeatureMap<double[]> map = FeatureMaps.tiles(LOW, HIGH, 8, 10);
        assertThat(map.nonZeros()).isEqualTo(8);
        for (int eighths = 0; eighths <= 8; eighths++) {
            assertThat(similarity(map, new double[] {0, 3.01}, new double[] {0, 3.01 + eighths / 8.0}))
                    .isCloseTo(1 - eighths / 8.0, within(1e-12));
        }
        assertThat(at(map, 5, 99)).isEqualTo(at(map, 1, 10));
    }

    @Test
    void randomFeaturesApproachTheGaussianKernel() {
        FeatureMap<double[]> map = FeatureMaps.randomFourier(LOW, HIGH, 20_000, 0.2, 3);
        assertThat(similarity(map, new double[] {0, 3}, new double[] {0.4, 4}))
                .isCloseTo(Math.exp(-0.05 / 0.08), within(0.02));
    }

    @Test
    void refusesWhatItCannotMap() {
        assertThatThrownBy(() -> at(FeatureMaps.fourier(LOW, HIGH, 2), 0, Double.NaN))
                .hasMessageContaining("not finite");
        assertThatThrownBy(() -> at(FeatureMaps.fourier(LOW, HIGH, 2), 0)).hasMessageContaining("2 coordinates");
        assertThatThrownBy(() -> FeatureMaps.create("fourier", new double[40], new double[40]))
                .hasMessageContaining("random-fourier");
        assertThatThrownBy(() -> FeatureMaps.create("tiles:order=2", LOW, HIGH)).hasMessageContaining("tilings");
    }

    @Test
    void theSparseCovarianceSolvesAndDrawsAsTheDenseOne() {
        FeatureMap<double[]> map = FeatureMaps.tiles(LOW, HIGH, 4, 3);
        int d = map.dimension();
        Covariance sparse = new SparseCovariance(d, 4, 0.1, 1e-10);
        Covariance dense = new DenseCovariance(
                new Gram(d, 0.1, Sweeper.resolve(Kernels.AUTO).linear()));
        Random random = new Random(1);
        for (int i = 0; i < 50; i++) {
            FeatureVector x = FeatureVector.of(map, new double[] {random.nextDouble(), 10 * random.nextDouble()});
            sparse.add(x);
            dense.add(x);
        }
        double[] b = random.doubles(d).toArray();
        double[] expected = Gram.newVector(d);
        double[] found = Gram.newVector(d);
        dense.solve(b, expected);
        sparse.solve(b, found);
        assertThat(found).containsExactly(expected, within(1e-7));
        FeatureVector probe = FeatureVector.of(map, new double[] {0.1, 5});
        for (Covariance covariance : new Covariance[] {sparse, dense}) {
            double squares = 0;
            for (int i = 0; i < 2000; i++) {
                squares += Math.pow(probe.dot(covariance.draw(random)), 2);
            }
            assertThat(squares / 2000 / dense.leverage(probe)).isCloseTo(1, within(0.1));
        }
    }
}
