package org.bellvec.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.learning.Agents;
import org.bellvec.learning.RunOptions;
import org.bellvec.learning.Runner;
import org.bellvec.learning.Task;
import org.bellvec.model.Environment;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.RewardRange;
import org.bellvec.planning.Criterion;
import org.junit.jupiter.api.Test;

class StudyTest {
    private static final Study RIVER = Study.exploring(Criterion.finiteHorizon(10), 300)
            .withModel("riverswim")
            .withSeeds(8);

    private static List<Double> scores(Entry entry) {
        return entry.runs().stream().map(RunRecord::score).toList();
    }

    @Test
    void aRunDependsOnNeitherThreadsNorOtherAgents() throws IOException {
        Entry alone = RIVER.withAgent("psrl")
                .withThreads(1)
                .run(RunStore.NONE)
                .entries()
                .getFirst();
        StudyResult both = RIVER.withAgent("epsilon-greedy:epsilon=0.1/0.3")
                .withAgent("psrl")
                .withThreads(3)
                .run(RunStore.NONE);
        assertThat(both.entries())
                .map(Entry::agent)
                .containsExactly("epsilon-greedy:epsilon=0.1", "epsilon-greedy:epsilon=0.3", "psrl");
        assertThat(scores(both.ranking("riverswim").getFirst())).isEqualTo(scores(alone));
        Task task = Task.of(Catalog.create("riverswim"), 10, 300)
                .withOptions(RunOptions.defaults().withSeed(2));
        assertThat(Runner.run(task, Agents.create("psrl", task)).regret())
                .hasValue(scores(alone).get(1));
        assertThat(alone.disclosures()).singleElement().asString().contains("tuned", "riverswim");
    }

    @Test
    void intervalsCoverAKnownMeanAndInterquartileMean() {
        Random random = new Random(1);
        int[] covered = new int[3];
        for (int trial = 0; trial < 400; trial++) {
            double[] normal =
                    DoubleStream.generate(random::nextGaussian).limit(20).toArray();
            double[] skewed =
                    DoubleStream.generate(random::nextExponential).limit(20).toArray();
            covered[0] += covers(Bootstrap.interval(normal, Bootstrap::mean), 0);
            covered[1] += covers(Bootstrap.interval(normal, Bootstrap::interquartileMean), 0);
            covered[2] += covers(Bootstrap.interval(skewed, Bootstrap::mean), 1);
        }
        assertThat(covered[0] / 400.0).isBetween(0.92, 0.98);
        assertThat(covered[1] / 400.0).isBetween(0.92, 0.98);
        assertThat(covered[2] / 400.0).isBetween(0.89, 0.98);
        assertThat(Bootstrap.interquartileMean(new double[] {100, 1, 2, 4, -50, 8}))
                .isEqualTo((0.5 + 2 + 4 + 4) / 3);
    }

    private static int covers(Interval interval, double truth) {
        return interval.low() <= truth && truth <= interval.high() ? 1 : 0;
    }

    /** Run i has the curve factor(i)·√count. */
    private static Entry entry(String agent, double... factors) {
        List<RunRecord> runs = IntStream.range(0, factors.length)
                .mapToObj(i -> new RunRecord(
                        new RunSpec("", "m", "", agent, i, ""),
                        LongStream.of(1, 25, 49, 100)
                                .mapToObj(count -> new RunRecord.Point(count, factors[i] * Math.sqrt((double) count)))
                                .toList(),
                        List.of(),
                        1))
                .toList();
        return new Entry("m", agent, Score.REGRET, runs, List.of());
    }

    @Test
    void testsArePairedAndCorrected() {
        double[] low = {10, 20, 30, 40, 50, 60, 70, 80};
        double[] high = {11, 22, 33, 44, 55, 66, 77, 88};
        StudyResult result =
                new StudyResult(List.of(entry("high", high), entry("low", low), entry("same", low)), List.of(), 0);
        assertThat(result.entries().getFirst().exponent().orElseThrow()).isCloseTo(0.5, within(1e-12));
        // Eight wins of eight have p = 2/256, and Holm's method triples the least of three. Low wins 36 of the 64
        // pairs.
        assertThat(result.tests())
                .containsExactly(
                        new PairedTest("m", "low", "same", 0.5, 1, true),
                        new PairedTest("m", "low", "high", 36 / 64.0, 6 / 256.0, true),
                        new PairedTest("m", "same", "high", 36 / 64.0, 6 / 256.0, true));
        assertThat(new StudyResult(List.of(entry("a", 1, 2, 3, 4, 5), entry("b", 6, 8, 10, 12, 14)), List.of(), 0)
                        .tests()
                        .getFirst()
                        .enoughSeeds())
                .isFalse();
    }

    @Test
    void aFailingRunIsReportedAndTheOthersFinish() {
        StudyResult result = RIVER.withAgent("moody", task -> {
                    if (task.options().seed() == 3) {
                        throw new IllegalStateException("not today");
                    }
                    return Agents.create("ucbvi", task);
                })
                .withAgent("ucbvi:preset=theory")
                .run();
        assertThat(result.failures()).containsExactly("moody on riverswim, seed 3: not today");
        assertThat(result.entries()).map(entry -> entry.runs().size()).containsExactly(7, 8);
        Entry theory = result.entries().getLast();
        assertThat(theory.disclosures()).isEmpty();
    }

    @Test
    void aBoundComesWithTheLargestPossibleRegret() {
        Model arms = ModelBuilder.of(1, 3)
                .transition(0, 0, 0, 1, 0.25)
                .transition(0, 1, 0, 1, 1)
                .transition(0, 2, 0, 1, 0.5)
                .build();
        for (int episodes : new int[] {100, 20_000}) {
            List<Entry> entries = Study.exploring(Criterion.finiteHorizon(1), episodes)
                    .withModel("arms", arms)
                    .withAgent("ucb1:preset=theory/practical")
                    .run()
                    .entries();
            Entry theory = entries.getFirst();
            assertThat(theory.largestRegret()).hasValue(0.75 * episodes);
            assertThat(theory.bound().getLast().value() > 0.75 * episodes).isEqualTo(episodes == 100);
            assertThat(entries.getLast().largestRegret()).isEmpty();
        }
    }

    private static RunRecord run(int seed, DoubleUnaryOperator regret) {
        return new RunRecord(
                new RunSpec("", "m", "", "a", seed, ""),
                LongStream.rangeClosed(1, 100)
                        .mapToObj(count -> new RunRecord.Point(count, regret.applyAsDouble((double) count)))
                        .toList(),
                List.of(),
                1);
    }

    @Test
    void theWorstSeedAndTheStuckRunsAreShown() {
        List<RunRecord> runs = List.of(
                run(1, t -> 3 * Math.sqrt(t)),
                run(2, t -> Math.min(t, 50)),
                run(3, t -> 1 + 0.1 * t),
                run(4, _ -> 0),
                run(5, t -> t < 95 ? 25 : 50));
        Entry regret = new Entry("m", "a", Score.REGRET, runs, List.of());
        assertThat(regret.worst().spec().seed()).isEqualTo(2);
        assertThat(regret.linearShare()).hasValue(0.2);
        Entry reward = new Entry("m", "a", Score.TOTAL_REWARD, runs, List.of());
        assertThat(reward.worst().spec().seed()).isEqualTo(4);
        assertThat(reward.linearShare()).isEmpty();
    }

    /** The runs of a study, as they were saved before any agent was revised. */
    private static RunStore ofOldVersion(Study study) {
        List<RunRecord> saved = study.run().entries().stream()
                .flatMap(entry -> entry.runs().stream())
                .map(run -> {
                    RunSpec spec = run.spec();
                    return new RunRecord(
                            new RunSpec(
                                    spec.setting(), spec.model(), spec.content(), spec.agent(), spec.seed(), "0.0.9"),
                            run.curve(),
                            run.bound(),
                            1);
                })
                .toList();
        return new RunStore() {
            @Override
            public List<RunRecord> load() {
                return saved;
            }

            @Override
            public void save(RunRecord run) {}
        };
    }

    @Test
    void anotherVersionsRunsAreReportedAgainAndNeverExtended() throws IOException {
        Study study = RIVER.withAgent("ucbvi").withAgent("mine", task -> Agents.create("psrl", task));
        RunStore old = ofOldVersion(study);
        StudyResult again = study.run(old);
        assertThat(again.reused()).isEqualTo(16);
        assertThat(again.entries())
                .allMatch(entry -> entry.disclosures().getFirst().contains("version 0.0.9"));
        assertThatThrownBy(() -> study.withAgent("epsilon-greedy").run(old))
                .hasMessageContainingAll("from version 0.0.9", "8 of the 24 runs are missing", "another folder");
    }

    @Test
    void aUsersEnvironmentIsRankedByItsReward() {
        StudyResult result = Study.exploring(Criterion.finiteHorizon(1), 200)
                .withEnvironment("own", () -> new Environment() {
                    @Override
                    public int states() {
                        return 1;
                    }

                    @Override
                    public int actions() {
                        return 2;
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
                        outcome.set(0, action, false);
                    }
                })
                .withAgent("epsilon-greedy:epsilon=1")
                .withAgent("ucb1")
                .withSeeds(3)
                .run();
        assertThat(result.ranking("own")).map(Entry::agent).startsWith("ucb1");
        assertThat(result.tests().getFirst().improvement()).isEqualTo(1);
    }

    @Test
    void aRunIsSmallGoingInAndComingOut() throws IOException {
        RunRecord run = Study.exploring(Criterion.finiteHorizon(1), 1_000_000)
                .withRegret(RunOptions.Regret.GAPS)
                .withModel("bandit:arms=2")
                .withAgent("ucb1")
                .run()
                .entries()
                .getFirst()
                .runs()
                .getFirst();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new java.io.ObjectOutputStream(bytes).writeObject(run);
        assertThat(bytes.size()).isLessThan(15_000);
        assertThat(Runs.execute(
                                run.spec(),
                                Setting.parse(run.spec().setting())
                                        .task(Catalog.create(run.spec().model())),
                                null,
                                RunOptions.defaults())
                        .curve())
                .isEqualTo(run.curve());
    }
}
