package org.bellvec.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.bellvec.builder.IntervalModelBuilder;
import org.bellvec.builder.MatrixFree;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.cluster.Cluster;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.ModelFiles;
import org.bellvec.io.StudyFolder;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Method;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.planning.Status;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.study.Study;
import org.bellvec.study.StudyResult;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On two executor processes, which listen on the loopback address alone. */
class SparkClusterTest {
    private static final String GRID = "grid:size=96";
    private static final String GARNET = "garnet:states=5000,actions=3,branching=6";
    private static final Criterion DISCOUNTED = Criterion.discounted(0.99);

    private static JavaSparkContext spark;
    private static Cluster cluster;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        spark = new JavaSparkContext(new SparkConf()
                .setMaster("local-cluster[2,1,1024]")
                .setAppName("test")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.executor.extraClassPath", System.getProperty("java.class.path")));
        cluster = Cluster.connect("");
    }

    @AfterAll
    static void stop() {
        cluster.close();
        assertThat(spark.sc().isStopped()).isFalse();
        spark.stop();
    }

    private static Model generated(String name) throws IOException {
        return cluster.distribute(
                () -> Catalog.create(name, ModelOptions.defaults().withMatrixFree(true)), 4);
    }

    private static void killAnExecutor() {
        long id = spark.parallelize(List.of(0), 1)
                .map(_ -> ProcessHandle.current().pid())
                .first();
        assertThat(id).isNotEqualTo(ProcessHandle.current().pid());
        ProcessHandle executor = ProcessHandle.current()
                .descendants()
                .filter(child -> child.pid() == id)
                .findFirst()
                .orElseThrow();
        executor.destroyForcibly();
        executor.onExit().join();
    }

    private static void assertAgree(Solution distributed, Solution local) {
        assertThat(distributed.converged()).isTrue();
        assertThat(distributed.values())
                .containsExactly(local.values(), within(distributed.errorBound() + local.errorBound()));
    }

    @Test
    void aKilledExecutorChangesNoBit() throws IOException {
        Solution local = Planner.solve(
                Catalog.create(GRID), DISCOUNTED, SolveOptions.defaults().withMethod(Method.VALUE_ITERATION));
        try (Model model = generated(GRID)) {
            Solution calm = Planner.solve(model, DISCOUNTED);
            assertAgree(calm, local);
            assertThat(9 * calm.iterations()).as("rounds").isLessThan(local.iterations() / 4);
            AtomicInteger proofs = new AtomicInteger();
            Solution troubled =
                    Planner.solve(model, DISCOUNTED, SolveOptions.defaults().withProgress((_, _) -> {
                        if (proofs.incrementAndGet() == 1) {
                            killAnExecutor();
                        }
                    }));
            assertThat(proofs).hasValueGreaterThan(1);
            assertThat(troubled.values()).isEqualTo(calm.values());
            assertThat(troubled.errorBound()).isEqualTo(calm.errorBound());
        }
    }

    @Test
    void mixingRowsTakePlainRoundsAndLeaveNoBroadcasts() throws IOException {
        Model whole = Catalog.create(GARNET);
        SolveOptions plain =
                SolveOptions.defaults().withMethod(Method.VALUE_ITERATION).withTolerance(1e-2);
        Solution local = Planner.solve(whole, DISCOUNTED, plain);
        long before = NativeMemory.liveBytes();
        try (Model model = generated(GARNET)) {
            Solution solution = Planner.solve(model, DISCOUNTED, plain.withMethod(Method.AUTO));
            assertThat(NativeMemory.liveBytes()).as("rows on the driver").isLessThanOrEqualTo(before);
            assertThat(solution.values()).isEqualTo(local.values());
            assertThat(solution.errorBound()).isEqualTo(local.errorBound());
            assertThat(solution.q(0, 4321, 2)).isCloseTo(local.q(0, 4321, 2), within(1e-12));
            assertThat(model.summary().transitions()).isEqualTo(whole.summary().transitions());
            assertThat(valuesHeldByTheDriver(model.states())).isLessThanOrEqualTo(2);
            assertThatThrownBy(() -> Planner.solve(model, Criterion.average()))
                    .hasMessageContaining("cluster is not supported with the average");
        }
        assertThat(spark.getPersistentRDDs()).isEmpty();
    }

    private static Model queue() {
        RateModelBuilder builder = RateModelBuilder.of(64, 1);
        for (int length = 0; length < 63; length++) {
            builder.transition(length, 0, length + 1, 1, length).transition(length + 1, 0, length, 2, 0);
        }
        return builder.build();
    }

    @Test
    void aDiscountRateGivesOneMachinesValues() throws IOException {
        Criterion criterion = Criterion.discountedAtRate(4);
        try (Model model = cluster.distribute(SparkClusterTest::queue, 2)) {
            assertAgree(Planner.solve(model, criterion), Planner.solve(queue(), criterion));
        }
    }

    private static Model withIntervals() {
        IntervalModelBuilder builder = IntervalModelBuilder.of(50, 2);
        for (int pair = 0; pair < 100; pair++) {
            builder.transition(pair / 2, pair % 2, (pair / 2 + 1) % 50, 0.2, 0.7, pair % 7)
                    .transition(pair / 2, pair % 2, 7 * pair % 50, 0.4, 0.9, 1);
        }
        return builder.build();
    }

    @Test
    void aBoundedReachAndTheWorstCaseGiveOneMachinesBits() throws IOException {
        BitSet targets = new BitSet();
        targets.set(10, 30);
        BitSet avoided = new BitSet();
        avoided.set(40, 45);
        Criterion reach = Criterion.reach(targets, 4).avoiding(avoided);
        try (Model model = generated(GARNET);
                Model intervals = cluster.distribute(SparkClusterTest::withIntervals, 3)) {
            for (Criterion criterion : List.of(
                    reach,
                    reach.minimized(),
                    reach.robust(0.1),
                    Criterion.discounted(0.3).robust(0.2))) {
                assertSameBits(model, Catalog.create(GARNET), criterion);
            }
            assertSameBits(
                    intervals, withIntervals(), Criterion.finiteHorizon(3).robust());
            assertThatThrownBy(() -> Planner.solve(
                            model,
                            DISCOUNTED.robust(0.1),
                            SolveOptions.defaults().withMethod(Method.BACKWARD_INDUCTION)))
                    .hasMessageContaining("needs a finite horizon");
            assertThat(spark.getPersistentRDDs()).as("derived rows are freed").hasSize(2);
            assertThatThrownBy(
                            () -> Planner.solve(model, Criterion.reach(targets).robust(0.1)))
                    .hasMessageContaining("cluster is not supported with reachability without a horizon");
        }
    }

    private static void assertSameBits(Model distributed, Model whole, Criterion criterion) {
        Solution found = Planner.solve(distributed, criterion);
        Solution local = Planner.solve(whole, criterion, SolveOptions.defaults().withMethod(Method.VALUE_ITERATION));
        assertThat(found.values()).isEqualTo(local.values());
        assertThat(found.errorBound()).isEqualTo(local.errorBound());
        for (int state = 0; state < whole.states(); state++) {
            assertThat(found.policy().action(0, state)).isEqualTo(local.policy().action(0, state));
        }
    }

    /** Destroying a broadcast does not wait, so the last ones may still be there. */
    private static long valuesHeldByTheDriver(int states) {
        var blocks = SparkEnv.get().blockManager();
        return scala.jdk.javaapi.CollectionConverters.asJava(blocks.getMatchingBlockIds(
                        id -> id.isBroadcast() && !id.name().contains("piece")))
                .stream()
                .filter(id -> blocks.getStatus(id).exists(status -> status.memSize() == 16 + 8L * states))
                .count();
    }

    @ParameterizedTest
    @ValueSource(strings = {GARNET, "inventory:states=4000,orders=9,demands=5"})
    void mappedFilesGiveOneMachinesHorizonAndPolicyValues(String name) throws IOException {
        String file = folder.resolve("model.bvec").toString();
        Model whole = Catalog.create(name);
        ModelFiles.write(Path.of(file), whole);
        Criterion criterion = Criterion.finiteHorizon(3).minimized();
        Solution local = Planner.solve(whole, criterion);
        try (Model model = cluster.distribute(() -> ModelFiles.read(Path.of(file)), 3)) {
            Solution solution = Planner.solve(model, criterion);
            assertThat(solution.values()).isEqualTo(local.values());
            for (int state = 0; state < model.states(); state++) {
                assertThat(solution.policy().action(1, state))
                        .isEqualTo(local.policy().action(1, state));
            }
            assertThat(Planner.evaluate(model, criterion, (_, _) -> 0).values())
                    .isEqualTo(Planner.evaluate(whole, criterion, (_, _) -> 0).values());
        }
    }

    @Test
    void aBadRowOnAnExecutorIsNamed() {
        assertThatThrownBy(() -> cluster.distribute(
                        () -> MatrixFree.of(
                                100, 1, (state, _, visitor) -> visitor.visit(0, state == 77 ? 0.5 : 1, 0, false)),
                        2))
                .isInstanceOf(InvalidModelException.class)
                .hasMessageContaining("State '77'");
    }

    @Test
    void anInterruptGivesTheResultSoFar() throws IOException {
        try (Model model = generated(GARNET)) {
            Thread.currentThread().interrupt();
            Solution stopped = Planner.solve(model, DISCOUNTED);
            assertThat(stopped.status()).isEqualTo(Status.INTERRUPTED);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(stopped.value())
                    .isCloseTo(Planner.solve(Catalog.create(GARNET), DISCOUNTED).value(), within(stopped.errorBound()));
        }
    }

    private static Study study() {
        return Study.exploring(Criterion.finiteHorizon(10), 3000)
                .withModel("riverswim")
                .withAgent("ucbvi")
                .withAgent("psrl")
                .withAgent("broken", _ -> {
                    throw new IllegalStateException("no agent");
                })
                .withSeeds(6);
    }

    @Test
    void aStudyWritesOneMachinesBytesThoughAnExecutorDies() throws IOException {
        AtomicInteger ended = new AtomicInteger();
        ProgressListener killing = (_, _) -> {
            if (ended.incrementAndGet() == 1) {
                ProcessHandle.current().descendants().findFirst().orElseThrow().destroyForcibly();
            }
        };
        try (StudyFolder here = StudyFolder.open(folder.resolve("here"));
                StudyFolder there = StudyFolder.open(folder.resolve("there"))) {
            StudyResult local = study().run(here);
            StudyResult remote = study().withProgress(killing).run(there, cluster.executor(SparkClusterTest::study));
            assertThat(remote.failures()).hasSize(6).isEqualTo(local.failures());
            here.writeTables(local);
            there.writeTables(remote);
        }
        for (String table : List.of("summary.csv", "curves.csv", "scores.csv", "tests.csv")) {
            assertThat(folder.resolve("there").resolve(table))
                    .hasSameBinaryContentAs(folder.resolve("here").resolve(table));
        }
    }
}
