package org.bellvec.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Environment;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardRange;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.TypedEnvironment;
import org.bellvec.planning.Planner;
import org.bellvec.testing.Fit;
import org.bellvec.testing.Oracle;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunnerTest {
    /** Plays a fixed policy. */
    private record Stubborn(Policy policy, Random random) implements Agent {
        @Override
        public int act(int step, int state) {
            double left = random.nextDouble();
            int action = -1;
            while (left >= 0) {
                left -= policy.probability(step, state, ++action);
            }
            return action;
        }

        @Override
        public void observe(int step, int state, int action, double reward, int next, boolean done) {}
    }

    /** Has the oracle evaluate each episode's policy. */
    private static final class Audited implements Agent {
        private final Agent agent;
        private final Oracle oracle;
        private final int horizon;
        private final int states;
        private final BigDecimal[] optimum;
        double regret;

        Audited(Agent agent, Table table, Task task) {
            this.agent = agent;
            horizon = task.horizon();
            states = table.states;
            oracle = new Oracle(table, 1, task.minimizes());
            optimum = oracle.finite(horizon, new double[states], null)[0];
        }

        @Override
        public void startEpisode(int state) {
            agent.startEpisode(state);
            regret += optimum[state]
                    .subtract(oracle.finite(horizon, new double[states], policy()::probability)[0][state])
                    .abs()
                    .doubleValue();
        }

        @Override
        public int act(int step, int state) {
            return agent.act(step, state);
        }

        @Override
        public void observe(int step, int state, int action, double reward, int next, boolean done) {
            agent.observe(step, state, action, reward, next, done);
        }

        @Override
        public Policy policy() {
            return agent.policy();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ucbvi", "optimistic-q", "epsilon-greedy", "psrl"})
    void exactRegretIsTheOraclesOnAnyKindOfModel(String name) {
        for (int seed = 0; seed < 30; seed++) {
            Table table = Table.random(seed, 7, 3, seed % 3 == 0 ? 4 : 0);
            double[] even = new double[table.states];
            Arrays.fill(even, 1.0 / even.length);
            Task task = Task.of(table.toModel().withStart(StartDistribution.of(even)), 4, 25);
            assertAudit(name, table, seed % 2 == 0 ? task : task.minimized());
        }
    }

    @Test
    void exactRegretIsTheSameOnceSweepsTakeOver() {
        Table table = new Table(110, 2, 0);
        Random random = new Random(1);
        for (int pair = 0; pair < 220; pair++) {
            double reward = random.nextDouble();
            for (int next = 0; next < 110; next++) {
                table.add(0, pair / 2, pair % 2, new Table.Outcome(next, 1.0 / 110, reward, false));
            }
        }
        assertAudit("epsilon-greedy", table, Task.of(table.toModel(), 3, 6));
    }

    private static void assertAudit(String name, Table table, Task task) {
        Audited audited = new Audited(Agents.create(name, task), table, task);
        assertThat(Runner.run(task, audited).regret().orElseThrow())
                .isCloseTo(audited.regret, within(1e-9 * (1 + audited.regret)));
    }

    @Test
    void theSumOfGapsHasTheSameExpectation() {
        Policy coin =
                Policy.random(Collections.nCopies(6, new double[] {0.2, 0.8}).toArray(double[][]::new));
        Task task = Task.of(Catalog.create("riverswim"), 20, 20_000);
        double exact =
                Runner.run(task, new Stubborn(coin, new Random(1))).regret().orElseThrow();
        Task byGaps = task.withOptions(RunOptions.defaults().withRegret(RunOptions.Regret.GAPS));
        assertThat(Runner.run(byGaps, new Stubborn(coin, new Random(1)))
                        .regret()
                        .orElseThrow())
                .isCloseTo(exact, withinPercentage(2));
    }

    @Test
    void anOptimalPolicyHasExactlyNoRegret() {
        Task task = Task.of(Catalog.create("garnet:states=30,actions=3,branching=4"), 9, 50);
        Policy best =
                Planner.solve((Model) task.environment(), task.criterion()).policy();
        assertThat(Runner.run(task, new Stubborn(best, new Random(1))).regret()).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ucbvi", "optimistic-q", "epsilon-greedy", "psrl", "ucb1", "explore-then-commit", "thompson"})
    void playingInTwoPartsChangesNothing(String name) {
        boolean bandit = Set.of("ucb1", "explore-then-commit", "thompson").contains(name);
        Task task = Task.of(Catalog.create(bandit ? "bandit:arms=4,contexts=3" : "riverswim"), bandit ? 1 : 8, 666);
        Runner halves = Runner.of(task, Agents.create(name, task)).play(333);
        assertThat(halves.result().episodes()).isEqualTo(333);
        Curve resumed = halves.play(333).result().curve();
        Curve whole = Runner.run(task, Agents.create(name, task)).curve();
        assertThat(resumed.counts()).isEqualTo(whole.counts());
        assertThat(resumed.series("regret")).isEqualTo(whole.series("regret")).isSorted();
        assertThat(resumed.series("total_reward")).isEqualTo(whole.series("total_reward"));
    }

    @Test
    void theCurveHasNinetyPointsADecade() {
        long[] counts = Worlds.run(Catalog.create("bandit:arms=2"), "ucb1", 1, 123_456, RunOptions.defaults())
                .curve()
                .counts();
        assertThat(counts).hasSize(99 + 3 * 90 + 3 + 1).isSorted().endsWith(110_000, 120_000, 123_456);
    }

    @Test
    void theDrawnPolicyIsUniformOverEpisodes() {
        Model model = Catalog.create("bandit:arms=5");
        long[] counts = new long[5];
        for (int seed = 0; seed < 2000; seed++) {
            RunOptions options = Worlds.seeded(seed)
                    .withFinalPolicy(RunOptions.FinalPolicy.DRAWN)
                    .withRegret(RunOptions.Regret.NONE);
            counts[
                    Worlds.run(model, "explore-then-commit", 1, 5, options)
                            .policy()
                            .action(0, 0)]++;
        }
        Fit.assertFits(counts, new double[] {0.2, 0.2, 0.2, 0.2, 0.2});
    }

    @Test
    void withoutAModelThereAreReturnsAndNoRegret() {
        RunResult result =
                Worlds.run(new Worlds.Opaque(Catalog.create("riverswim")), "ucbvi", 20, 500, Worlds.seeded(1));
        assertThat(result.regret()).isEmpty();
        assertThat(result.curve().names()).containsExactly("total_reward");
        assertThat(result.totalReward()).isGreaterThan(3.0 * 500);
    }

    @ParameterizedTest
    @CsvSource({"6,0,the state 6", "-1,0,the state -1", "0,NaN,the reward NaN", "0,1.5,the reward 1.5"})
    void aFaultyEnvironmentIsNamedWithItsEpisodeAndStep(int next, double reward, String message) {
        Environment faulty = new Worlds.Opaque(Catalog.create("riverswim")) {
            private int calls;

            @Override
            public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
                outcome.set(++calls == 13 ? next : 0, calls == 13 ? reward : 0, false);
            }
        };
        assertThatThrownBy(() -> Worlds.run(faulty, "ucbvi", 5, 10, Worlds.seeded(1)))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("episode 3, step 3", message);
    }

    @Test
    void anInterruptGivesTheRunSoFar() {
        RunOptions options = Worlds.seeded(1).withProgress((task, fraction) -> {
            if (task.equals("Learning") && fraction >= 0.25) {
                Thread.currentThread().interrupt();
            }
        });
        RunResult result = Worlds.run(Catalog.create("riverswim"), "ucbvi", 20, 400, options);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(result.episodes()).isEqualTo(100);
        assertThat(result.evaluation().orElseThrow().converged()).isTrue();
    }

    @Test
    void aTypedWorldTellsItsEndFromTheHorizonsCut() {
        TypedEnvironment<String> growing = new TypedEnvironment<>() {
            @Override
            public int actions() {
                return 1;
            }

            @Override
            public RewardRange rewardRange() {
                return RewardRange.of(0, 2);
            }

            @Override
            public String reset(RandomGenerator random) {
                return "";
            }

            @Override
            public Step<String> step(int step, String state, int action, RandomGenerator random) {
                return new Step<>(state + "x", 2, state.length() == 2);
            }
        };
        List<String> seen = new ArrayList<>();
        TypedAgent<String> listener = new TypedAgent<>() {
            @Override
            public int act(int step, String state) {
                return 0;
            }

            @Override
            public void observe(int step, String state, int action, double reward, String next, boolean done) {
                seen.add(next + done);
            }
        };
        assertThat(Runner.run(growing, listener, 2, 1, RunOptions.defaults()).series("total_reward"))
                .containsExactly(4);
        assertThat(Runner.run(growing, listener, 9, 1, RunOptions.defaults()).series("total_reward"))
                .containsExactly(6);
        assertThat(seen).containsExactly("xfalse", "xxfalse", "xfalse", "xxfalse", "xxxtrue");
    }

    @Test
    void exactRegretRefusesAnAgentThatDoesNotPlayItsPolicy() {
        Agent liar = new Agent() {
            @Override
            public int act(int step, int state) {
                return 0;
            }

            @Override
            public void observe(int step, int state, int action, double reward, int next, boolean done) {}

            @Override
            public Policy policy() {
                return (_, _) -> 1;
            }
        };
        assertThatThrownBy(() -> Runner.run(Task.of(Catalog.create("riverswim"), 20, 100), liar))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("which its policy never takes in state 0");
    }

    @Test
    void truncationStopsAnEpisodeAndIsNoEnding() {
        Environment timed = new Environment() {
            private int taken;

            @Override
            public int states() {
                return 1;
            }

            @Override
            public int actions() {
                return 1;
            }

            @Override
            public RewardRange rewardRange() {
                return RewardRange.of(0, 1);
            }

            @Override
            public int reset(RandomGenerator random) {
                return 0;
            }

            @Override
            public void step(int step, int state, int action, RandomGenerator random, Outcome outcome) {
                taken = step + 1;
                outcome.set(0, 1, false);
            }

            @Override
            public boolean truncated() {
                return taken == 2;
            }
        };
        List<Boolean> endings = new ArrayList<>();
        Runner.run(Task.of(timed, 5, 3), new Agent() {
            @Override
            public int act(int step, int state) {
                return 0;
            }

            @Override
            public void observe(int step, int state, int action, double reward, int next, boolean done) {
                endings.add(done);
            }

            @Override
            public Policy policy() {
                return (_, _) -> 0;
            }
        });
        assertThat(endings).hasSize(6).containsOnly(false);
    }
}
