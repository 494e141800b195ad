package org.bellvec.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.learning.Agents;
import org.bellvec.learning.RunResult;
import org.bellvec.learning.Runner;
import org.bellvec.learning.Task;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.RewardNoise;
import org.bellvec.model.RewardRange;
import org.bellvec.model.TypedEnvironment;
import org.bellvec.planning.ActionValues;
import org.bellvec.planning.BellmanError;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LsviUcbTest {
    private final Random random = new Random(1);

    /** The textbook: refits every step from the whole log. Rewards are in [0,1]. */
    private static ActionValues refit(
            Model model,
            Features features,
            List<FittedQ.Transition<Integer>> log,
            int horizon,
            double lambda,
            double beta) {
        SimpleMatrix[] sigmas = new SimpleMatrix[horizon];
        double[][] weights = new double[horizon][];
        ActionValues f = (step, state, action) -> {
            double[] x = Runs.vector(features, step, state, action);
            return Math.clamp(SimpleMatrix.dot(weights[step], x) + beta * sigmas[step].bonus(x), 0, horizon - step);
        };
        for (int step = horizon - 1; step >= 0; step--) {
            sigmas[step] = new SimpleMatrix(features.dimension(), lambda);
            double[] rightSide = new double[features.dimension()];
            for (var taken : log) {
                if (taken.step() == step) {
                    double[] x = Runs.vector(features, step, taken.state(), taken.action());
                    double y = taken.reward()
                            + (taken.done() || step + 1 == horizon ? 0 : Runs.best(f, model, step + 1, taken.next()));
                    sigmas[step].addOuter(x);
                    Arrays.setAll(rightSide, k -> rightSide[k] + x[k] * y);
                }
            }
            weights[step] = sigmas[step].solve(rightSide);
        }
        return f;
    }

    /** Ragged actions and endings, over more states than a panel holds. */
    private Model ragged() {
        ModelBuilder builder = ModelBuilder.of(50, 4);
        for (int state = 0; state < 50; state++) {
            for (int action = state % 3; action < 4; action++) {
                builder.ending(state, action, 0, 0.1, action % 2);
                for (int i = 0; i < 9; i++) {
                    builder.transition(state, action, random.nextInt(50), 0.1, random.nextDouble());
                }
            }
        }
        return builder.build();
    }

    /** They differ by step, and the last repeats the first. */
    private Features collinear(int horizon) {
        double[][][][] table = new double[horizon][50][4][];
        for (double[][][] states : table) {
            for (double[][] vectors : states) {
                Arrays.setAll(vectors, _ -> {
                    double[] x = random.doubles(6).toArray();
                    x[5] = x[0];
                    return x;
                });
            }
        }
        return Features.of(table);
    }

    @Test
    void theIncrementalAgentEqualsOneThatRefits() {
        Model model = ragged();
        Features features = collinear(4);
        LsviUcb agent = LsviUcb.of(
                Task.of(model, 4, 300), features, LsviUcbOptions.practical().withBeta(0.8));
        List<FittedQ.Transition<Integer>> log = new ArrayList<>();
        for (int episode = 1; episode <= 300; episode++) {
            log.addAll(Runs.episode(model, agent, 4, random));
            if (episode % 100 == 0 || episode == 3) {
                agent.startEpisode(0);
                ActionValues expected = refit(model, features, log, 4, 0.01, 0.8);
                for (int cell = 0; cell < 200; cell++) {
                    int step = cell / 50;
                    int state = cell % 50;
                    assertThat(agent.q(step, state, 3)).isCloseTo(expected.q(step, state, 3), within(1e-8));
                    assertThat(expected.q(step, state, agent.act(step, state)))
                            .isCloseTo(Runs.best(expected, model, step, state), within(1e-8));
                }
            }
        }

        FittedQ<Integer> fitted =
                FittedQ.of(log, 4, 4, Runs.typed(features), 0.5, (step, state, action) -> action >= state % 3);
        ActionValues greedy = refit(model, features, log, 4, 0.5, 0);
        for (int state = 0; state < 50; state++) {
            assertThat(fitted.q(0, state, fitted.action(0, state)))
                    .isCloseTo(Runs.best(greedy, model, 0, state), within(1e-9));
        }
    }

    @Test
    void oneHotFeaturesGiveATabularAgent() {
        Model model = Catalog.create("riverswim");
        LsviUcb agent = LsviUcb.of(
                Task.of(model, 5, 200),
                Features.oneHot(model),
                LsviUcbOptions.practical().withLambda(2).withBeta(1.5));
        List<FittedQ.Transition<Integer>> log = new ArrayList<>();
        for (int episode = 0; episode < 200; episode++) {
            log.addAll(Runs.episode(model, agent, 5, random));
        }
        agent.startEpisode(0);
        for (int cell = 0; cell < 60; cell++) {
            int step = cell / 12;
            int state = cell / 2 % 6;
            int action = cell % 2;
            var targets = log.stream()
                    .filter(t -> t.step() == step && t.state() == state && t.action() == action)
                    .mapToDouble(t -> t.reward() + (step == 4 ? 0 : Runs.best(agent, model, step + 1, t.next())))
                    .summaryStatistics();
            double n = (double) targets.getCount() + 2;
            assertThat(agent.q(step, state, action))
                    .isCloseTo(Math.min(5 - step, targets.getSum() / n + 1.5 / Math.sqrt(n)), within(1e-10));
        }
    }

    /** How often, in 20 looks at each pair, f is below Q* or its Bellman error is outside [0, 2·bonus]. */
    private static int faultsOfTheTheoryPreset(double scale) {
        LinearMdp linear = (LinearMdp) Catalog.create("lowrank:states=6,actions=2,rank=2");
        Model model = linear.withRewardNoise(RewardNoise.bernoulli());
        Task task = Runs.task(model, 2, 200_000, 1);
        Solution optimum = Planner.solve(model, task.criterion());
        LsviUcb agent = LsviUcb.of(
                task,
                linear.features(),
                LsviUcbOptions.theory(linear.weightBound(2), 0.05, 1).withScale(scale));
        Runner runner = Runner.of(task, agent);
        int faults = 0;
        for (int part = 0; part < 20; part++) {
            runner.play(10_000);
            agent.startEpisode(0);
            BellmanError errors = BellmanError.of(model, task.criterion(), agent);
            for (int cell = 0; cell < 24; cell++) {
                int step = cell / 12;
                int state = cell / 2 % 6;
                double f = agent.q(step, state, cell % 2);
                double error = f - Math.min(2 - step, f - errors.at(step, state, cell % 2));
                boolean holds = f >= optimum.q(step, state, cell % 2)
                        && error >= 0
                        && error <= 2 * agent.bonus(step, state, cell % 2);
                faults += holds ? 0 : 1;
            }
        }
        Map<String, Double> figures = agent.diagnostics();
        assertThat(Runs.best(agent, model, 0, 0)).as("no longer at the cap").isLessThan(2);
        assertThat(figures.get("ellipticalPotential")).isLessThanOrEqualTo(figures.get("effectiveDimension"));
        return faults;
    }

    @Test
    void theTheoryPresetIsOptimisticAndABrokenBonusIsNot() {
        assertThat(faultsOfTheTheoryPreset(1)).isZero();
        assertThat(faultsOfTheTheoryPreset(0.002)).isPositive();
    }

    /** An episode loses at most its bonus, so the poor arm is pulled until its bonus is the gap plus the other's. */
    @Test
    void theRegretBoundHoldsWhereItSaysSomething() {
        Model model = ModelBuilder.of(1, 2)
                .transition(0, 0, 0, 1, 0)
                .transition(0, 1, 0, 1, 1)
                .build();
        Task task = Runs.task(model, 1, 2_000_000, 1);
        LsviUcbOptions options = LsviUcbOptions.theory(1, 0.001, 1);
        LsviUcb agent = LsviUcb.of(task, Features.oneHot(model), options);
        RunResult result = Runner.run(task, agent);
        assertThat(agent.bonus(0, 0, 0) - agent.bonus(0, 0, 1)).isCloseTo(1, within(0.001));
        double broken = Runner.run(task, LsviUcb.of(task, Features.oneHot(model), options.withScale(1000)))
                .regret()
                .orElseThrow();
        assertThat(result.diagnostics().get("regretBound"))
                .isStrictlyBetween(result.regret().orElseThrow(), broken);
    }

    @Test
    void theDefaultLearnsALowRankModelAndNeedsItsBonus() {
        double[] regrets = Runs.regrets(Runs.LOW_RANK, "lsvi-ucb", 6);
        assertThat(regrets[1])
                .isLessThan(2.5 * regrets[0])
                .isLessThan(0.15 * Runs.regrets(Runs.LOW_RANK, "epsilon-greedy:epsilon=1", 6)[1])
                .isLessThan(Runs.regrets(Runs.LOW_RANK, "lsvi-ucb:beta=0", 6)[1]);
    }

    @Test
    void lazyReplanningPlansLogarithmicallyOftenAndStillLearns() {
        Task task = Runs.task(Catalog.create(Runs.LOW_RANK), 5, 8000, 1);
        RunResult lazy = Runner.run(task, Agents.create("lsvi-ucb:replan=lazy", task));
        assertThat(lazy.diagnostics().get("plans"))
                .isLessThan(5 * lazy.diagnostics().get("effectiveDimension") / 2 / Math.log(2));
        assertThat(lazy.regret().orElseThrow())
                .isLessThan(2
                        * Runner.run(task, Agents.create("lsvi-ucb", task))
                                .regret()
                                .orElseThrow());
    }

    @Test
    void theTypedAgentActsAsTheNumberedOne() {
        Model model = ragged();
        Features features = collinear(3);
        TypedEnvironment<Integer> world = new TypedEnvironment<>() {
            @Override
            public int actions() {
                return 4;
            }

            @Override
            public RewardRange rewardRange() {
                return model.rewardRange();
            }

            @Override
            public Integer reset(RandomGenerator source) {
                return model.reset(source);
            }

            @Override
            public boolean allows(int step, Integer state, int action) {
                return action >= state % 3;
            }

            @Override
            public Step<Integer> step(int step, Integer state, int action, RandomGenerator source) {
                Outcome outcome = new Outcome();
                model.sample(step, state, action, source, outcome);
                return new Step<>(outcome.next(), outcome.reward(), outcome.done());
            }
        };
        Task task = Runs.task(model, 3, 400, 1);
        var typed = TypedLsviUcb.of(world, 3, 400, Runs.typed(features), LsviUcbOptions.practical());
        assertThat(Runner.run(world, typed, 3, 400, task.options()).series("total_reward"))
                .isEqualTo(Runner.run(task, LsviUcb.of(task, features, LsviUcbOptions.practical()))
                        .curve()
                        .series("total_reward"));
    }

    @ParameterizedTest
    @CsvSource({"1,2,not written", "3,2,out of bounds", "2,NaN,is NaN", "2,Infinity,is Infinity"})
    void badFeaturesAreRefusedAndChangeNothing(int length, double entry, String message) {
        Features faulty = new Features() {
            @Override
            public int dimension() {
                return 2;
            }

            @Override
            public void write(int step, int state, int action, double[] out) {
                boolean bad = state == 3 && action == 1;
                Arrays.fill(out, 0, bad ? length : 2, bad ? entry : 1);
            }
        };
        LsviUcb agent = LsviUcb.of(Task.of(Catalog.create("riverswim"), 3, 5), faulty, LsviUcbOptions.practical());
        double before = agent.bonus(0, 2, 1);
        assertThatThrownBy(() -> agent.observe(0, 2, 1, 0, 3, false))
                .hasMessageContainingAll("State 3, action 1", message);
        assertThat(agent.bonus(0, 2, 1)).isEqualTo(before);
        assertThat(agent.diagnostics()).containsEntry("effectiveDimension", 0.0);
    }

    @Test
    void aDimensionThatCannotFitIsRefusedWithItsSize() {
        Task task = Task.of(Catalog.create("grid:size=100"), 50, 5);
        assertThatThrownBy(() -> Agents.create("lsvi-ucb", task))
                .isInstanceOf(MemoryLimitException.class)
                .hasMessageContainingAll("40000 features", "1.3 TB");
    }

    /** The worst case: each of d episodes meets an error of 1 in a direction of its own, so the ratio is d − 1. */
    @Test
    void theEluderRatioComesNearTheLinearBound() {
        int d = 12;
        ModelBuilder builder = ModelBuilder.of(1, d);
        List<ActionValues> hopes = new ArrayList<>();
        for (int i = 0; i < d; i++) {
            int arm = i;
            builder.transition(0, arm, 0, 1, 0);
            hopes.add((_, _, action) -> action == arm ? 1 : 0);
        }
        Task task = Runs.task(builder.build(), 1, d, 1);
        EluderRatio ratio = EluderRatio.of(task, 1);
        List<ActionValues> truth = List.of((_, _, _) -> 0);
        Runner.run(
                task,
                ratio.watch(BellmanUcb.finite(
                        task, hopes, truth, BellmanUcbOptions.practical().withScale(0))));
        assertThat(ratio.ratio()).isEqualTo(d - 1);
        assertThat(RegretBounds.linearEluder(d, 1, d, 1, 1)).isBetween(d - 1.0, 6.0 * (d - 1));
    }

    /** Each episode meets an error of 2, so the ratio is (2·3)² / Σ(κ + 4t) over t = 1..3. */
    @Test
    void theEluderRatioIsItsDefinition() {
        Task task = Runs.task(ModelBuilder.of(1, 1).transition(0, 0, 0, 1, 1).build(), 1, 4, 1);
        List<ActionValues> wrong = List.of((_, _, _) -> 3);
        EluderRatio ratio = EluderRatio.of(task, 2);
        Runner.run(task, ratio.watch(BellmanUcb.finite(task, wrong, wrong, BellmanUcbOptions.practical())));
        assertThat(ratio.ratio()).isEqualTo(36.0 / 30);
    }

    /** Early plans follow the few falls of Σ⁻¹ since the last, and later ones work the bonuses out afresh. */
    @Test
    void aLazyPlanIsTheEagerOneOnTheSameData() {
        Model model = Catalog.create("lowrank:states=60,actions=3,rank=24");
        Features features = model.unwrap(Features.class).orElseThrow();
        Task task = Runs.task(model, 3, 400, 1);
        LsviUcbOptions options = LsviUcbOptions.practical().withBeta(0.02);
        LsviUcb eager = LsviUcb.of(task, features, options);
        LsviUcb lazy = LsviUcb.of(task, features, options.withLazyReplanning(true));
        Random random = new Random(1);
        for (int episode = 0; episode < 400; episode++) {
            double plans = lazy.diagnostics().get("plans");
            eager.startEpisode(0);
            lazy.startEpisode(0);
            if (lazy.diagnostics().get("plans") > plans) {
                assertThat(lazy.q(0, 0, 1)).isCloseTo(eager.q(0, 0, 1), within(1e-9));
            }
            for (int step = 0, state = 0; step < 3; step++) {
                int action = random.nextInt(3);
                int next = random.nextInt(60);
                for (LsviUcb agent : List.of(eager, lazy)) {
                    agent.observe(step, state, action, model.reward(step, state, action), next, false);
                }
                state = next;
            }
        }
        assertThat(lazy.diagnostics().get("plans")).isBetween(30.0, 200.0);
    }

    /** A pair's first try takes its squared bonus from 10²⁰ to about 1, which leaves no digit of a difference. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void largeFeaturesKeepThePlanGreedy(boolean lazy) {
        double[][][] table = new double[6][2][12];
        for (int pair = 0; pair < 12; pair++) {
            table[pair / 2][pair % 2][pair] = 1e9 * (1 + random.nextDouble());
        }
        Model model = Catalog.create("riverswim");
        LsviUcb agent = LsviUcb.of(
                Task.of(model, 8, 300),
                Features.of(table),
                LsviUcbOptions.practical().withLazyReplanning(lazy));
        for (int episode = 0; episode < 300; episode++) {
            Runs.episode(model, agent, 8, random);
            agent.startEpisode(0);
            for (int cell = 0; cell < 48; cell++) {
                int step = cell / 6;
                int state = cell % 6;
                assertThat(agent.q(step, state, agent.act(step, state)))
                        .isCloseTo(Runs.best(agent, model, step, state), within(1e-6));
            }
        }
    }
}
