package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.bellvec.backup.Events;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardNoise;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.TransitionVisitor;
import org.junit.jupiter.api.Test;

class ContinuousSimulationTest {
    private static final Policy FIRST = (_, _) -> 0;
    private static final SimulationOptions MANY = SimulationOptions.of(20_000);

    /** One state that earns 1 a unit of time, and a lump sum at each event of a Poisson process. */
    private record Till(double rate, double lumpSum) implements Model, Events {
        @Override
        public int states() {
            return 1;
        }

        @Override
        public int actions() {
            return 1;
        }

        @Override
        public OptionalDouble uniformRate() {
            return OptionalDouble.of(1);
        }

        @Override
        public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
            visitor.visit(0, 1, 1 + rate * lumpSum, false);
        }

        @Override
        public Lister newLister() {
            return (_, _, visitor) -> {
                visitor.visit(0, rate, lumpSum);
                return 1;
            };
        }
    }

    private static BitSet only(int state) {
        BitSet states = new BitSet();
        states.set(state);
        return states;
    }

    /** Earns 10 while it is up, fails at rate 0.5, and is repaired at rate 2. */
    private static Model machine() {
        return RateModelBuilder.of(2, 1)
                .rewardRate(0, 0, 10)
                .transition(0, 0, 1, 0.5, 0)
                .transition(1, 0, 0, 2, 0)
                .build();
    }

    private static void assertMean(Simulation played, double exact) {
        assertThat(played.mean()).isCloseTo(exact, within(2 * played.margin() + 1e-7));
        assertThat(played.mean()).isCloseTo(exact, within(played.errorBound()));
    }

    @Test
    void aMachineEarnsItsClosedForm() {
        // It is up at time t with the chance 0.8 + 0.2 exp(-2.5 t).
        double total = 10 * (0.8 * 3 + 0.2 * (1 - Math.exp(-7.5)) / 2.5);
        assertMean(Simulation.run(machine(), Criterion.total(), FIRST, MANY.withDuration(3)), total);
        assertMean(Simulation.run(machine(), Criterion.average(), FIRST, MANY.withDuration(3)), total / 3);
        assertMean(Simulation.run(machine(), Criterion.discountedAtRate(0.5), FIRST, MANY), 10 * (0.8 / 0.5 + 0.2 / 3));
        Simulation failing = Simulation.run(machine(), Criterion.reach(only(1)), FIRST, MANY.withDuration(3));
        assertMean(failing, 1 - Math.exp(-1.5));
        assertThat(failing.cutEpisodes()).isEqualTo(Math.round(20_000 * (1 - failing.mean())));
    }

    @Test
    void holdingTimesAreExponential() {
        Model steps = machine().withRewards("steps");
        Simulation played = Simulation.run(steps, Criterion.totalUntil(only(1)), FIRST, MANY.withDuration(1000));
        double[] times = played.returns();
        // Kolmogorov's statistic passes this with a chance of 0.1%.
        for (int i = 0; i < times.length; i++) {
            assertThat(1 - Math.exp(-0.5 * times[i]))
                    .isCloseTo((i + 0.5) / times.length, within(1.95 / Math.sqrt(times.length)));
        }
        assertThat(played.steps()).isEqualTo(times.length);
    }

    @Test
    void randomModelsAndPoliciesMatchThePlanners() {
        for (int seed = 0; seed < 5; seed++) {
            Random random = new Random(seed);
            RateModelBuilder builder = RateModelBuilder.of(6, 2);
            for (int pair = 0; pair < 10; pair++) {
                builder.rewardRate(pair / 2, pair % 2, random.nextDouble(-1, 3));
                builder.ending(pair / 2, pair % 2, random.nextInt(6), random.nextDouble(0.1, 0.5), 2);
                for (int event = 0; event < 3; event++) {
                    double rate = random.nextDouble(1 + 9 * (pair % 2));
                    builder.transition(pair / 2, pair % 2, random.nextInt(6), rate, random.nextDouble());
                }
            }
            Model model = builder.build();
            Policy mixed = new Policy() {
                @Override
                public int action(int step, int state) {
                    return 0;
                }

                @Override
                public double probability(int step, int state, int action) {
                    return action == 0 ? 0.7 : 0.3;
                }

                @Override
                public boolean isDeterministic() {
                    return false;
                }
            };
            for (Criterion criterion : List.of(
                    Criterion.total(),
                    Criterion.discountedAtRate(0.7),
                    Criterion.reach(only(3)).avoiding(only(4)))) {
                for (Policy policy :
                        List.of(mixed, Planner.solve(model, criterion).policy())) {
                    assertMean(
                            Simulation.run(model, criterion, policy, MANY.withDuration(300)),
                            Planner.evaluate(model, criterion, policy).value());
                }
            }
        }
    }

    @Test
    void aBudgetsPolicyUsesItsBudget() {
        Model model = RateModelBuilder.of(2, 2)
                .rewardRate(0, 0, 10)
                .transition(0, 0, 1, 1, 0)
                .transition(1, 0, 0, 0.1, 0)
                .transition(1, 1, 0, 9, 0)
                .build()
                .withNamedRewards("overtime", (_, _, action, _) -> action);
        Criterion criterion = Criterion.discountedAtRate(1);
        BudgetedSolution best = BudgetPlanner.solve(model, criterion, Map.of("overtime", 0.05));
        assertThat(best.policy().isDeterministic()).isFalse();
        assertMean(Simulation.run(model, criterion, best.policy(), MANY), best.value());
        assertMean(Simulation.run(model.withRewards("overtime"), criterion, best.policy(), MANY), 0.05);
    }

    @Test
    void aStiffModelCostsItsEventsAndLosesNoShortStay() {
        Model model = RateModelBuilder.of(2, 1)
                .transition(0, 0, 1, 1e-6, 0)
                .transition(1, 0, 0, 1e15, 1)
                .build();
        Simulation played = Simulation.run(model, Criterion.total(), FIRST, MANY.withDuration(5e6));
        assertMean(played, 5);
        assertThat((double) played.steps() / played.episodes()).isCloseTo(10, within(0.2));
    }

    @Test
    void lumpSumsFallAsTheirEventsDo() {
        Model till = new Till(3, 5).withStart(StartDistribution.at(0));
        Simulation played = Simulation.run(till, Criterion.total(), FIRST, MANY.withDuration(2));
        assertMean(played, 2 + 6 * 5);
        assertThat(played.standardDeviation()).isCloseTo(5 * Math.sqrt(6), within(0.3));
        assertThat(played.quantile(0)).isEqualTo(2);
        assertThat(played.errorBound()).isLessThan(0.4);

        // By Campbell's theorem, the variance is the rate times the integral of the squared discounted sum.
        Simulation discounted = Simulation.run(till, Criterion.discountedAtRate(2), FIRST, MANY);
        assertMean(discounted, 16 / 2.0);
        assertThat(discounted.standardDeviation()).isCloseTo(5 * Math.sqrt(3 / 4.0), within(0.1));

        Simulation timed = Simulation.run(till.withRewards("steps"), Criterion.total(), FIRST, MANY.withDuration(2));
        assertThat(timed.returns()).containsOnly(2);
    }

    @Test
    void theBoundCoversWhatWasNotSeen() {
        SimulationOptions few = SimulationOptions.of(100).withDuration(1);
        Simulation jackpot = Simulation.run(new Till(1e-9, 1e12), Criterion.total(), FIRST, few);
        assertThat(jackpot.returns()).containsOnly(1);
        assertThat(jackpot.mean()).isCloseTo(1001, within(jackpot.errorBound()));

        Model rare = RateModelBuilder.of(2, 1)
                .transition(0, 0, 1, 1e-6, 0)
                .rewardRate(1, 0, 1e9)
                .build();
        Simulation missed = Simulation.run(rare, Criterion.total(), FIRST, few);
        assertThat(missed.mean()).isZero().isCloseTo(500, within(missed.errorBound()));

        Simulation cutShort = Simulation.run(new Till(0, 0), Criterion.discountedAtRate(0.1), FIRST, few);
        assertThat(cutShort.mean()).isLessThan(1).isCloseTo(10, within(cutShort.errorBound()));
    }

    @Test
    void episodesRepeatOnAnyThreadsAndInAReplay() {
        for (Model model : List.of(machine(), new Till(3, 5))) {
            SimulationOptions options = SimulationOptions.of(500).withDuration(7);
            Simulation one = Simulation.run(model, Criterion.total(), FIRST, options.withThreads(1));
            Simulation three = Simulation.run(model, Criterion.total(), FIRST, options.withThreads(3));
            assertThat(three.returns()).isEqualTo(one.returns());
            assertThat(three.errorBound()).isEqualTo(one.errorBound());
            assertThat(IntStream.range(0, 500)
                            .mapToDouble(episode -> one.replay(episode, (_, _, _, _) -> {}))
                            .sorted()
                            .toArray())
                    .isEqualTo(one.returns());

            List<Double> times = new ArrayList<>();
            double[] paid = {0};
            double earned = one.replayEvents(3, (_, time, _, _, outcome) -> {
                times.add(time);
                paid[0] += outcome.reward();
            });
            assertThat(times).hasSizeGreaterThan(1).isSorted().endsWith(7.0);
            assertThat(paid[0]).isCloseTo(earned, within(1e-12));
        }
    }

    @Test
    void whatHasNoMeaningIsRefused() {
        assertThatThrownBy(() -> Simulation.run(machine(), Criterion.average(), FIRST, MANY))
                .hasMessageContaining("needs a duration");
        assertThatThrownBy(() -> Simulation.run(machine(), Criterion.average(), FIRST, MANY.withCut(5)))
                .hasMessageContaining("Give a duration");
        assertThatThrownBy(() -> Simulation.run(
                        Catalog.create("forest:states=3"), Criterion.average(), FIRST, MANY.withDuration(5)))
                .hasMessageContaining("has steps");
        Model noisy = machine().withRewardNoise(RewardNoise.gaussian(1));
        assertThatThrownBy(() -> Simulation.run(noisy, Criterion.average(), FIRST, MANY.withDuration(5)))
                .hasMessageContaining("noise");
        assertThatThrownBy(() -> Simulation.run(machine(), Criterion.total(), FIRST, MANY.withDuration(1e300)))
                .hasMessageContaining("1e300");
        assertThatThrownBy(() -> MANY.withDuration(Double.NaN)).hasMessageContaining("duration");
    }

    @Test
    void anInterruptEndsALongEpisode() {
        Policy interrupting = (_, _) -> {
            Thread.currentThread().interrupt();
            return 0;
        };
        assertThatThrownBy(() -> Simulation.run(
                        machine(),
                        Criterion.average(),
                        interrupting,
                        SimulationOptions.of(1).withDuration(1e15)))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}
