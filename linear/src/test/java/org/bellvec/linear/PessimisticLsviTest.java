package org.bellvec.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.bellvec.model.Labels;
import org.bellvec.model.RewardRange;
import org.bellvec.model.TypedPolicy;
import org.bellvec.offline.FitOptions;
import org.bellvec.offline.NumericLog;
import org.bellvec.planning.Criterion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The world is a linear MDP in (1 − x, x): the chances of a reward, and of a next state in the upper half, are linear in x. */
class PessimisticLsviTest {
    private static final double ENDING = 0.1;
    private static final FitOptions OPTIONS = FitOptions.defaults().withRewardRange(RewardRange.of(-1, 0));

    private static final FeatureMap<double[]> LINE = new FeatureMap<>() {
        @Override
        public int dimension() {
            return 2;
        }

        @Override
        public void write(double[] state, int[] indices, double[] values) {
            values[0] = 1 - state[0];
            values[1] = state[0];
        }
    };

    private static double pays(double x, int action) {
        return action == 0 ? 0.2 + 0.6 * x : 0.7 - 0.4 * x;
    }

    private static double rises(double x, int action) {
        return action == 0 ? 0.3 * x : 0.9 - 0.2 * x;
    }

    private static NumericLog log(long seed, int size) {
        Random random = new Random(seed * 0x9e3779b97f4a7c15L);
        List<NumericLog.Row> rows = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            double x = random.nextDouble();
            int action = random.nextInt(2);
            double next = (random.nextDouble() + (random.nextDouble() < rises(x, action) ? 1 : 0)) / 2;
            double reward = random.nextDouble() < pays(x, action) ? 0 : -1;
            rows.add(new NumericLog.Row(
                    new double[] {x}, action, reward, new double[] {next}, random.nextDouble() < ENDING));
        }
        return NumericLog.of(List.of("x"), Labels.numbered(2), rows, List.of(new double[] {0.3}), false);
    }

    /** By the midpoint rule over each half. */
    private static double truth(TypedPolicy<double[]> policy, int steps) {
        double[] halves = new double[2];
        for (int step = steps - 1; step > 0; step--) {
            double[] later = halves;
            halves = new double[2];
            for (int i = 0; i < 200; i++) {
                halves[i / 100] += q(policy, step, (i + 0.5) / 200, later) / 100;
            }
        }
        return q(policy, 0, 0.3, halves);
    }

    private static double q(TypedPolicy<double[]> policy, int step, double x, double[] later) {
        int action = policy.action(step, new double[] {x});
        double rises = rises(x, action);
        return pays(x, action) - 1 + 0.5 * (1 - ENDING) * ((1 - rises) * later[0] + rises * later[1]);
    }

    @ParameterizedTest
    @CsvSource({"0, false", "3, false", "3, true"})
    void theBoundHoldsAndSaysSomethingWhereTheEstimateAloneFails(int horizon, boolean minimizes) {
        Criterion plain = horizon == 0 ? Criterion.discounted(0.5) : Criterion.finiteHorizon(horizon, 0.5);
        double sign = minimizes ? -1 : 1;
        int boundFails = 0;
        int estimateFails = 0;
        for (int seed = 0; seed < 20; seed++) {
            var fit = PessimisticLsvi.fit(log(seed, 10_000), LINE, minimizes ? plain.minimized() : plain, OPTIONS);
            double truth = truth(fit.policy(), horizon == 0 ? 30 : horizon);
            boundFails += sign * fit.bound() > sign * truth ? 1 : 0;
            estimateFails += sign * fit.value() > sign * truth ? 1 : 0;
            assertThat(fit.value()).isCloseTo(truth, within(0.06));
            assertThat(fit.bound()).isCloseTo(truth, within(0.7));
            assertThat(fit.policy().action(0, new double[] {0.05})).isEqualTo(minimizes ? 0 : 1);
            assertThat(fit.thinShare()).isZero();
        }
        assertThat(boundFails).isLessThanOrEqualTo(1);
        assertThat(estimateFails).isGreaterThan(3);
    }

    @Test
    void anActionIsNotTakenWhereItWasNeverLogged() {
        List<NumericLog.Row> rows = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            rows.add(new NumericLog.Row(new double[] {0}, 0, 0, new double[] {1}, true));
            rows.add(new NumericLog.Row(new double[] {i % 2}, 1, -1, new double[] {1}, true));
        }
        NumericLog log = NumericLog.of(List.of("x"), Labels.numbered(3), rows, List.of(new double[] {1}), false);
        var fit = PessimisticLsvi.fit(
                log, LINE, Criterion.finiteHorizon(1), OPTIONS.withPessimism(0).withThinBelow(100));
        assertThat(fit.policy().action(0, new double[] {0})).isZero();
        assertThat(fit.policy().action(0, new double[] {1})).isEqualTo(1);
        assertThat(fit.thinShare()).isEqualTo(1);
    }
}
