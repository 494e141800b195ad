package org.bellvec.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.bellvec.learning.GenerativeValueIteration.Analysis.COARSE;
import static org.bellvec.learning.GenerativeValueIteration.Analysis.REFINED;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.RewardNoise;
import org.bellvec.model.Simulator;
import org.bellvec.planning.Criterion;
import org.bellvec.testing.Fit;
import org.bellvec.testing.Oracle;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;

class SimulatorMethodsTest {
    private static final Criterion FIVE_STEPS = Criterion.finiteHorizon(5);

    @Test
    void theSampleSizesAreTheFormulas() {
        var method = GenerativeValueIteration.of(Catalog.create("riverswim"), FIVE_STEPS);
        assertThat(method.samplesFor(0.1, 0.05, COARSE))
                .isEqualTo((long) Math.ceil(2 * 625 * (6 * Math.log(2) + Math.log(60 / 0.05)) / 0.01));
        long refined = method.samplesFor(0.1, 0.05, REFINED);
        assertThat(refined).isEqualTo((long) Math.ceil(2 * 625 * Math.log(4 * 60 / 0.05) / 0.01));
        assertThat(method.guarantee(refined, 0.05, REFINED)).isBetween(0.0999, 0.1);
    }

    @Test
    void theGuaranteeCovers() {
        for (int seed = 0; seed < 60; seed++) {
            Table table = Table.random(seed, 8, 3, seed % 3 == 0 ? 5 : 0);
            Model model = table.toModel().withRewardNoise(RewardNoise.gaussian(seed % 4 == 0 ? 1 : 0));
            Criterion criterion =
                    seed % 2 == 0 ? FIVE_STEPS : Criterion.finiteHorizon(5, 0.5).minimized();
            var method = GenerativeValueIteration.of(model, criterion);
            long samples = seed % 5 == 0 ? 1000 : 1_000_000_000_000L;
            Estimate estimate = method.learn(samples, Worlds.seeded(seed));
            Oracle oracle = new Oracle(table, criterion.discount(), criterion.minimizes());
            BigDecimal[] best = oracle.finite(5, new double[table.states], null)[0];
            BigDecimal[] earned = oracle.finite(5, new double[table.states], estimate.policy()::probability)[0];
            double guarantee = method.guarantee(samples, 0.01, REFINED);
            for (int state = 0; state < table.states; state++) {
                assertThat(Oracle.distance(best[state], earned[state].doubleValue()))
                        .isLessThanOrEqualTo(guarantee);
                assertThat(Oracle.distance(best[state], estimate.value(0, state)))
                        .isLessThanOrEqualTo(guarantee / 2);
            }
        }
    }

    /** With a reward of 1 on reaching a set, Q̂ is that set's empirical probability. The worst V is such an indicator. */
    @Test
    void theEmpiricalRowIsCloseForAllValueFunctions() {
        double[] row = {0.5, 0.3, 0.15, 0.05};
        double radius = Math.sqrt((4 * Math.log(2) + Math.log(1 / 0.1)) / (2 * 200));
        int misses = 0;
        double squares = 0;
        for (int seed = 0; seed < 300; seed++) {
            double distance = 0;
            for (int target = 0; target < 4; target++) {
                ModelBuilder builder = ModelBuilder.of(4, 1);
                for (int next = 0; next < 4; next++) {
                    builder.transition(0, 0, next, row[next], next == target ? 1 : 0);
                }
                double error = GenerativeValueIteration.of(builder.build(), Criterion.finiteHorizon(1))
                                .learn(200, Worlds.seeded(seed))
                                .q(0, 0, 0)
                        - row[target];
                distance += Math.abs(error) / 2;
                squares += error * error * 200 / (row[target] * (1 - row[target]));
            }
            misses += distance > radius ? 1 : 0;
        }
        assertThat(misses).isLessThanOrEqualTo(30);
        assertThat(squares / 1200).isCloseTo(1, within(0.15));
    }

    @Test
    void bothMethodsWorkOnAUsersSimulator() {
        Simulator simulator = new Worlds.Opaque(Catalog.create("riverswim"));
        Criterion criterion = Criterion.finiteHorizon(20);
        assertThat(GenerativeValueIteration.of(simulator, criterion)
                        .learn(4000, Worlds.seeded(1))
                        .value(0, 0))
                .isCloseTo(3.397, within(0.15));
        assertThat(QLearning.of(simulator, criterion, Worlds.seeded(1))
                        .learn(30_000)
                        .estimate()
                        .value(0, 0))
                .isCloseTo(3.397, within(0.15));
    }

    @Test
    void qLearningConvergesOnAnyKindOfModel() {
        for (int seed = 0; seed < 40; seed++) {
            Table table = Table.random(seed, 20, 4, seed % 4 == 0 ? 3 : 0);
            Model model = table.toModel();
            boolean finite = seed % 2 == 0;
            Criterion criterion = finite
                    ? Criterion.finiteHorizon(3)
                    : Criterion.discounted(0.6).minimized();
            Oracle oracle = new Oracle(table, criterion.discount(), !finite);
            BigDecimal[] best =
                    finite ? oracle.finite(3, new double[table.states], null)[0] : oracle.discountedOptimum();
            Estimate estimate = QLearning.of(model, criterion, Worlds.seeded(seed))
                    .learn(20_000)
                    .estimate();
            double size =
                    Math.max(-model.rewardRange().lowest(), model.rewardRange().highest());
            for (int state = 0; state < table.states; state++) {
                assertThat(Oracle.distance(best[state], estimate.value(0, state)))
                        .as("seed %d", seed)
                        .isLessThanOrEqualTo(0.04 * size + 1e-9);
            }
        }
    }

    /** The weight of one round's target, read off a simulator that pays 1 in that round alone. */
    private static double[] weights(LearningRate rate, int rounds) {
        double[] weights = new double[rounds];
        Arrays.setAll(weights, paying -> {
            Simulator pulse = new Worlds.Opaque(Catalog.create("bandit:arms=1")) {
                private int round;

                @Override
                public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
                    outcome.set(0, round++ == paying ? 1 : 0, true);
                }
            };
            return QLearning.of(pulse, Criterion.finiteHorizon(1), rate, Worlds.seeded(1))
                    .learn(rounds)
                    .estimate()
                    .q(0, 0, 0);
        });
        return weights;
    }

    @Test
    void qIsAWeightedMeanOfItsTargets() {
        assertThat(Arrays.stream(weights(LearningRate.harmonic(), 10)))
                .allMatch(weight -> Math.abs(weight - 0.1) < 1e-15);
        LearningRate fast = round -> 1.0 / (double) (round * round);
        for (LearningRate rate : List.of(LearningRate.rescaled(5), LearningRate.polynomial(0.7), fast)) {
            double[] weights = weights(rate, 12);
            assertThat(Arrays.stream(weights).sum()).isCloseTo(1, within(1e-14));
            for (int i = 1; i <= 12; i++) {
                double product = rate.at(i);
                for (int j = i + 1; j <= 12; j++) {
                    product *= 1 - rate.at(j);
                }
                assertThat(weights[i - 1]).isCloseTo(product, within(1e-15));
                assertThat(i == 12 || (weights[i] > weights[i - 1]) == (1 / rate.at(i + 1) - 1 / rate.at(i) < 1))
                        .isTrue();
            }
        }
    }

    /** With a rate of 1, Q shows each round's draws. Neighbouring rows and rounds must be independent. */
    @Test
    void theKernelsDrawsAreIndependent() {
        ModelBuilder builder = ModelBuilder.of(40, 1);
        for (int i = 0; i < 120; i++) {
            builder.transition(i / 3, 0, i % 3, (1 + i % 3) / 6.0, i % 3);
        }
        QLearning learning =
                QLearning.of(builder.build(), Criterion.finiteHorizon(1), LearningRate.constant(1), Worlds.seeded(1));
        long[] counts = new long[81];
        for (int pair = 0; pair < 4000; pair++) {
            Estimate first = learning.learn(1).estimate();
            Estimate second = learning.learn(1).estimate();
            for (int state = 0; state < 40; state += 2) {
                counts[
                        (int) (27 * first.q(0, state, 0)
                                + 9 * first.q(0, state + 1, 0)
                                + 3 * second.q(0, state, 0)
                                + second.q(0, state + 1, 0))]++;
            }
        }
        double[] expected = new double[81];
        Arrays.setAll(expected, i -> (1 + i / 27) * (1 + i / 9 % 3) * (1 + i / 3 % 3) * (1 + i % 3) / 1296.0);
        Fit.assertFits(counts, expected);
    }

    @Test
    void anOptimalPolicyHasNoSuboptimality() {
        assertThat(SimulatorRun.of(
                                "q-learning",
                                Catalog.create("riverswim"),
                                Criterion.discounted(0.99),
                                2000,
                                Worlds.seeded(1))
                        .suboptimality())
                .isZero();
    }
}
