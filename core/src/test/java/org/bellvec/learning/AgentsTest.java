package org.bellvec.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.RewardNoise;
import org.bellvec.planning.Planner;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AgentsTest {
    @Test
    void ucbViLearnsRiverSwimOnEverySeed() {
        for (int seed = 1; seed <= 20; seed++) {
            Curve curve = Worlds.run(Catalog.create("riverswim"), "ucbvi", 20, 40_000, Worlds.seeded(seed))
                    .curve();
            double early = Worlds.at(curve, "regret", 10_000);
            assertThat(early).isLessThan(500);
            assertThat(Worlds.at(curve, "regret", 40_000)).isLessThan(2 * early);
        }
    }

    @Test
    void theLockNeedsDirectedExploration() {
        for (int seed = 1; seed <= 3; seed++) {
            Model lock = Catalog.create("lock:length=20,seed=" + seed);
            assertThat(Worlds.run(lock, "ucbvi", 20, 20_000, Worlds.seeded(seed))
                            .regret()
                            .orElseThrow())
                    .isLessThan(1000);
            assertThat(Worlds.run(lock, "epsilon-greedy", 20, 20_000, Worlds.seeded(seed))
                            .totalReward())
                    .isZero();
        }
    }

    @Test
    void undirectedExplorationOpensTheLockOnceInAToTheHEpisodes() {
        for (int length : new int[] {3, 6}) {
            RunResult result = Worlds.run(
                    Catalog.create("lock:length=" + length),
                    "epsilon-greedy:epsilon=1",
                    length,
                    400L << length,
                    Worlds.seeded(1));
            assertThat(result.totalReward()).isCloseTo(400, within(70.0));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ucbvi:preset=theory",
                "ucbvi:preset=theory,counts=pooled",
                "optimistic-q:preset=theory",
                "ucrl2:preset=theory"
            })
    void theTheoryPresetsStayOptimistic(String name) {
        for (int seed = 0; seed < 20; seed++) {
            Model model = Table.random(seed, 3, 2, 0).toModel().withRewardNoise(RewardNoise.gaussian(seed % 2));
            Task task =
                    Task.of(model, 2, 20_000).withOptions(Worlds.seeded(seed).withRegret(RunOptions.Regret.NONE));
            double optimum = Planner.solve(model, task.criterion()).value();
            Agent agent = Agents.create(name, task);
            Runner runner = Runner.of(task, agent);
            for (int part = 0; part < 200; part++) {
                runner.play(1 + part);
                assertThat(agent.diagnostics().get("optimisticValue")).isGreaterThanOrEqualTo(optimum - 1e-9);
            }
        }
    }

    /** The 17th visit doubles no count, so no plan follows it. Meeting the ninth state also moves the agent's tables. */
    @ParameterizedTest
    @ValueSource(ints = {2, 9})
    void aLazyAgentKeepsItsValuesWhileItMeetsNewStates(int states) {
        Model model = Catalog.create("dense:states=9,actions=1").withRewardNoise(RewardNoise.bernoulli());
        Agent agent = Agents.create("ucbvi:replan=lazy,preset=theory,counts=pooled", Task.of(model, 1, 10));
        for (int visit = 0; visit < 16; visit++) {
            agent.observe(0, 0, 0, 1, visit % (states - 1), false);
        }
        agent.startEpisode(0);
        agent.observe(0, 0, 0, 1, states - 1, false);
        for (int start : new int[] {0, states - 1}) {
            agent.startEpisode(start);
            assertThat(agent.diagnostics()).containsEntry("plans", 1.0).containsEntry("optimisticValue", 1.0);
        }
    }

    /** Feeds both the same steps, and compares with the textbook recursion on dense counts. */
    @Test
    void ucbViIsTheTextbookRecursion() {
        int horizon = 3;
        Model model = Catalog.create("garnet:states=11,actions=3,branching=5").withRewardNoise(RewardNoise.bernoulli());
        Agent agent = Agents.create("ucbvi:preset=theory,delta=0.1,scale=0.05", Task.of(model, horizon, 1000));
        double[][][][] counts = new double[horizon][11][3][11];
        double[][][] paid = new double[horizon][11][3];
        Random random = new Random(1);
        Outcome outcome = new Outcome();
        for (int i = 0; i < 3000; i++) {
            int step = random.nextInt(horizon);
            int state = random.nextInt(10);
            int action = random.nextInt(3);
            model.sample(step, state, action, random, outcome);
            agent.observe(step, state, action, outcome.reward(), outcome.next(), false);
            counts[step][state][action][outcome.next()]++;
            paid[step][state][action] += outcome.reward();
        }
        double iota = Math.log(11 * 3 * horizon * 1000 / 0.1);
        double[][] values = new double[horizon + 1][11];
        for (int step = horizon - 1; step >= 0; step--) {
            for (int state = 0; state < 11; state++) {
                for (int action = 0; action < 3; action++) {
                    double n = Arrays.stream(counts[step][state][action]).sum();
                    double total = paid[step][state][action];
                    for (int next = 0; next < 11; next++) {
                        total += counts[step][state][action][next] * values[step + 1][next];
                    }
                    double q =
                            n == 0 ? Double.POSITIVE_INFINITY : total / n + 0.05 * horizon * Math.sqrt(iota / (2 * n));
                    values[step][state] = Math.max(values[step][state], Math.min(horizon - step, q));
                }
            }
        }
        for (int state = 0; state < 11; state++) {
            agent.startEpisode(state);
            assertThat(agent.diagnostics().get("optimisticValue")).isCloseTo(values[0][state], within(1e-12));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ucbvi",
                "ucbvi:bonus=hoeffding,counts=per-step",
                "optimistic-q",
                "psrl",
                "psrl:counts=per-step",
                "ucrl2",
                "rlsvi",
                "ucbmq"
            })
    void agentsLearnWithRaggedActionsEndingsAndAnyRewards(String name) {
        double learned = 0;
        for (int seed = 0; seed < 25; seed++) {
            Model model = Table.random(seed, 5, 3, seed % 4 == 0 ? 3 : 0).toModel();
            double uniform = Worlds.run(model, "epsilon-greedy:epsilon=1", 3, 1, Worlds.seeded(1))
                    .regret()
                    .orElseThrow();
            Curve curve = Worlds.run(model, name, 3, 3000, Worlds.seeded(seed)).curve();
            learned += uniform == 0
                    ? 0
                    : (Worlds.at(curve, "regret", 3000) - Worlds.at(curve, "regret", 2000)) / 1000 / uniform;
        }
        assertThat(learned / 25).isLessThan(0.08);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ucbvi", "optimistic-q", "psrl", "epsilon-greedy", "ucrl2", "rlsvi", "ucbmq"})
    void theUnitAndSignOfRewardsMakeNoDifference(String name) {
        Model river = Catalog.create("riverswim");
        ModelBuilder costly = ModelBuilder.of(6, 2);
        for (int pair = 0; pair < 12; pair++) {
            int state = pair / 2;
            int action = pair % 2;
            river.forEachTransition(
                    0,
                    state,
                    action,
                    (next, p, reward, _) -> costly.transition(state, action, next, p, -0x1p40 * reward));
        }
        Task task = Task.of(costly.build(), 10, 300).minimized();
        assertThat(Runner.run(task, Agents.create(name, task)).regret().orElseThrow() / 0x1p40)
                .isCloseTo(Worlds.regret("riverswim", name, 10, 300, 1), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({
        "ucb1,0.08",
        "ucb1:preset=theory,0.4",
        "thompson,0.08",
        "kl-ucb,0.08",
        "explore-then-commit,0.2",
        "epsilon-greedy,0.3"
    })
    void banditAgentsLearnWithAndWithoutContexts(String name, double shareOfUniform) {
        for (String bandit : List.of("bandit:arms=5", "bandit:arms=5,sigma=0.5", "bandit:arms=5,contexts=3")) {
            double regret = 0;
            double uniform = 0;
            for (int seed = 1; seed <= 8; seed++) {
                regret += Worlds.regret(bandit + ",seed=" + seed, name, 1, 6000, seed);
                uniform += 6000 * Worlds.regret(bandit + ",seed=" + seed, "epsilon-greedy:epsilon=1", 1, 60, seed) / 60;
            }
            assertThat(regret).as(bandit).isLessThan(shareOfUniform * uniform);
        }
    }

    @Test
    void ucb1HasTheClassicalBonus() {
        Agent agent = Agents.create("ucb1:preset=theory", Task.of(Catalog.create("bandit:arms=2"), 1, 100));
        agent.observe(0, 0, 1, 0, 0, true);
        int rounds = 1;
        do {
            agent.observe(0, 0, 0, 1, 0, true);
            rounds++;
        } while (agent.act(0, 0) == 0);
        assertThat(rounds)
                .isEqualTo(IntStream.range(2, 100)
                        .filter(t -> Math.sqrt(2 * Math.log(t)) > 1 + Math.sqrt(2 * Math.log(t) / (t - 1)))
                        .findFirst()
                        .orElseThrow());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sarsa                               | epsilon-greedy, explore-then-commit
            ucbvi:bonsu=1                       | preset, scale, bonus
            ucbvi:preset=fast                   | practical, theory
            ucbvi:scale=-1                      | at least 0
            ucbvi:preset=theory,bonus=bernstein | hoeffding
            ucbvi:cap=0                         | cap
            ucbvi:preset=paper,bonus=hoeffding  | bonus of its own
            ucrl2:preset=paper                  | practical, theory
            rlsvi:preset=theory,sigma=1         | sigma
            psrl:preset=theory                  | practical, paper
            ucbmq:preset=paper,delta=0.1        | preset=theory
            thompson                            | horizon of 1
            """)
    void mistakesAreAnsweredWithTheChoices(String description, String message) {
        assertThatThrownBy(() -> Agents.create(description, Task.of(Catalog.create("riverswim"), 5, 5)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @Test
    void tablesThatCannotFitAreRefused() {
        Task task = Task.of(Catalog.create("forest:states=100000"), 10_000_000, 5);
        for (String name : List.of("ucbvi", "optimistic-q", "psrl", "ucrl2", "rlsvi", "ucbmq")) {
            assertThatThrownBy(() -> Agents.create(name, task)).isInstanceOf(MemoryLimitException.class);
        }
    }
}
