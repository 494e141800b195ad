package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SimulationTest {
    private static final int EPISODES = 20_000;
    private static final int HORIZON = 3;

    /** The distribution of the return, from a walk along every path. */
    private record Paths(Table table, double[][][] chances, Map<Double, Double> law) {
        void walk(int step, int state, double chance, double sum) {
            if (step == HORIZON || table.rows(step, state).isEmpty()) {
                law.merge(sum, chance, Double::sum);
                return;
            }
            table.rows(step, state)
                    .forEach((action, outcomes) -> outcomes.forEach(outcome -> walk(
                            outcome.done() ? HORIZON : step + 1,
                            outcome.next(),
                            chance * chances[step][state][action] * outcome.probability(),
                            sum + outcome.reward() / (1 << step))));
        }

        double chanceUpTo(double limit) {
            return law.entrySet().stream()
                    .filter(each -> each.getKey() <= limit)
                    .mapToDouble(Map.Entry::getValue)
                    .sum();
        }
    }

    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void returnsFollowTheExactDistribution(long seed) {
        Table table = Table.random(seed, 6, 3, seed % 2 == 0 ? 0 : HORIZON);
        Random random = new Random(seed);
        double[][][] chances = IntStream.range(0, HORIZON)
                .mapToObj(step -> table.randomChances(step, random))
                .toArray(double[][][]::new);
        Paths exact = new Paths(table, chances, new TreeMap<>());
        exact.walk(0, 0, 1, 0);
        Simulation found = Simulation.run(
                table.toModel(),
                Criterion.finiteHorizon(HORIZON, 0.5),
                Policy.random(chances),
                SimulationOptions.of(EPISODES).withSeed(seed));
        double mean = exact.law().entrySet().stream()
                .mapToDouble(each -> each.getKey() * each.getValue())
                .sum();
        assertThat(found.mean()).isCloseTo(mean, within(found.errorBound() + 1e-11));
        double replayed = IntStream.range(0, EPISODES)
                .mapToDouble(episode -> found.replay(episode, (_, _, _, _) -> {}))
                .sum();
        assertThat(found.mean()).isCloseTo(replayed / EPISODES, within(1e-10));
        // By the inequality of Dvoretzky, Kiefer and Wolfowitz, a right sampler fails this with a chance below 1e-6.
        for (double share = 0.05; share < 1; share += 0.05) {
            assertThat(exact.chanceUpTo(found.quantile(share) + 1e-9)).isGreaterThan(share - 0.02);
            assertThat(exact.chanceUpTo(found.quantile(share) - 1e-9)).isLessThan(share + 0.02);
        }
    }

    @Test
    void figuresAreThoseOfTheReplayedEpisodesOnAnyThreads() {
        Model model = Catalog.create("grid:size=6");
        Policy policy = (_, state) -> state % 4;
        Criterion criterion = Criterion.finiteHorizon(300, 0.99);
        SimulationOptions options = SimulationOptions.of(1000).withSeed(5);
        Simulation found =
                Simulation.run(model, criterion, Planner.solve(model, criterion).policy(), options.withThreads(3));
        double[] returns = IntStream.range(0, 1000)
                .mapToDouble(episode -> found.replay(episode, (_, _, _, _) -> {}))
                .sorted()
                .toArray();
        double mean = Arrays.stream(returns).average().orElseThrow();
        double deviation = Math.sqrt(Arrays.stream(returns)
                        .map(each -> (each - mean) * (each - mean))
                        .sum()
                / 999);
        assertThat(found.mean()).isCloseTo(mean, within(1e-12));
        assertThat(found.margin()).isCloseTo(1.962341 * deviation / Math.sqrt(1000), within(1e-6));
        assertThat(found.quantile(0.07)).isEqualTo(returns[69]);
        assertThat(found.worstMean(0.05))
                .isCloseTo(Arrays.stream(returns, 0, 50).sum() / 50, within(1e-12));
        double middle = (returns[0] + returns[999]) / 2;
        int below = (int) Arrays.stream(returns).filter(each -> each < middle).count();
        assertThat(found.histogram(2)).containsExactly(below, 1000 - below);

        Simulation one = Simulation.run(model, criterion, policy, options.withThreads(1));
        Simulation many = Simulation.run(model, criterion, policy, options.withThreads(4));
        assertThat(many)
                .usingRecursiveComparison()
                .comparingOnlyFields("returns", "mean")
                .isEqualTo(one);
        assertThat(many.steps()).isEqualTo(one.steps());
    }

    @Test
    void theBoundCoversALossThatWasNeverSeen() {
        Model model = ModelBuilder.of(2, 1)
                .transition(0, 0, 0, 0.9999, 0)
                .transition(0, 0, 1, 0.0001, -1000)
                .transition(1, 0, 1, 1, 0)
                .build();
        Simulation found = Simulation.run(model, Criterion.finiteHorizon(1), (_, _) -> 0, SimulationOptions.of(100));
        assertThat(found.margin()).isZero();
        assertThat(found.errorBound()).isGreaterThan(0.1);
    }

    @Test
    void eachCriterionCountsItsOwnReturn() {
        // A certain walk along 0, 1, 2, 3 that pays 1, 2, 4, and then 8 for ever.
        ModelBuilder builder = ModelBuilder.of(4, 1);
        IntStream.range(0, 4).forEach(state -> builder.transition(state, 0, Math.min(3, state + 1), 1, 1 << state));
        Model model = builder.build();
        BitSet third = new BitSet();
        third.set(2);
        Map.of(
                        Criterion.total(),
                        23.0,
                        Criterion.average(),
                        4.6,
                        Criterion.totalUntil(third),
                        3.0,
                        Criterion.reach(third),
                        1.0,
                        Criterion.reach(third, 1),
                        0.0,
                        Criterion.reach(third).avoiding(BitSet.valueOf(new long[] {2})),
                        0.0,
                        Criterion.finiteHorizon(2, 0.5).withTerminalValues(new double[] {0, 0, 40, 0}),
                        12.0)
                .forEach((criterion, value) -> assertThat(Simulation.run(
                                        model,
                                        criterion,
                                        (_, _) -> 0,
                                        SimulationOptions.of(50).withCut(5))
                                .mean())
                        .as("%s", criterion)
                        .isEqualTo(value));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Simulation.run(model, Criterion.total(), (_, _) -> 0, SimulationOptions.of(1)))
                .withMessageContaining("cut");
    }
}
