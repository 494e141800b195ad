package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.ModelFiles;
import org.bellvec.learning.AgentProvider;
import org.bellvec.learning.Agents;
import org.bellvec.learning.QLearning;
import org.bellvec.learning.RunOptions;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.SolveOptions;
import org.bellvec.runtime.NativeMemory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a program that links the libraries relies on. It is here because this module sees them all. */
class EmbeddingTest {
    private static final Criterion CRITERION = Criterion.discounted(0.9);
    private static final String LARGE = "garnet:states=20000,actions=4,branching=5";

    @TempDir
    Path folder;

    private static long heapAfterCollecting() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static List<Thread> ownThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("bellvec"))
                .toList();
    }

    private static void awaitOwnThreads() throws InterruptedException {
        for (Thread thread : ownThreads()) {
            thread.join(60_000);
        }
    }

    @Test
    void tenThousandModelsLeaveMemoryAndThreadsFlat() throws IOException, InterruptedException {
        Path file = folder.resolve("model.bvec");
        ModelFiles.write(file, Catalog.create("grid:size=5"));
        long heap = 0;
        long offHeap = 0;
        long mapped = mappings();
        for (int i = -500; i < 10_000; i++) {
            if (i == 0) {
                heap = heapAfterCollecting();
                offHeap = NativeMemory.liveBytes();
            }
            try (Model model = i % 500 == 0
                    ? Catalog.create(LARGE)
                    : i % 2 == 0 ? Catalog.create("forest:states=50") : ModelFiles.read(file)) {
                assertThat(Planner.solve(
                                        model,
                                        CRITERION,
                                        SolveOptions.defaults().withThreads(3))
                                .converged())
                        .isTrue();
            }
        }
        assertThat(NativeMemory.liveBytes()).isLessThanOrEqualTo(offHeap);
        assertThat(mappings()).isLessThanOrEqualTo(mapped);
        assertThat(heapAfterCollecting() - heap)
                .as("a leak of 200 bytes a model")
                .isLessThan(2_000_000);
        awaitOwnThreads();
        assertThat(ownThreads()).isEmpty();
    }

    private static long mappings() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("mapped"))
                .mapToLong(BufferPoolMXBean::getCount)
                .sum();
    }

    @Test
    void concurrentSolvesGiveTheBitsOfLoneOnes() throws InterruptedException, ExecutionException {
        List<Callable<double[]>> solves = new ArrayList<>();
        for (String name : List.of(
                LARGE,
                "inventory:states=3000,orders=50,demands=40",
                "lowrank:states=500,actions=3,rank=4",
                "tandem:capacity=99")) {
            Model model = Catalog.create(name, ModelOptions.defaults().withMatrixFree(name.startsWith("tandem")));
            for (Criterion criterion : List.of(CRITERION, CRITERION.minimized(), Criterion.finiteHorizon(9))) {
                solves.add(() -> Planner.solve(model, criterion).values());
            }
        }
        List<Future<double[]>> together;
        try (ExecutorService pool = Executors.newFixedThreadPool(solves.size());
                ExecutorService alone = Executors.newSingleThreadExecutor()) {
            together = pool.invokeAll(solves);
            for (int i = 0; i < solves.size(); i++) {
                assertThat(together.get(i).get())
                        .isEqualTo(alone.submit(solves.get(i)).get());
            }
        }
    }

    @Test
    void theCallersLimitHoldsAndHelpersAreDaemons() throws IOException, InterruptedException {
        Path file = folder.resolve("model.csv");
        ModelFiles.write(file, Catalog.create("grid:size=120"));
        for (int limit : List.of(1, 2)) {
            List<Thread> seen = new ArrayList<>();
            AtomicInteger most = new AtomicInteger();
            ProgressListener watcher = (_, _) -> {
                List<Thread> helpers = ownThreads();
                seen.addAll(helpers);
                most.accumulateAndGet(helpers.size(), Math::max);
            };
            ModelOptions building = ModelOptions.defaults().withThreads(limit).withProgress(watcher);
            awaitOwnThreads();
            ModelFiles.read(file, building).close();
            awaitOwnThreads();
            Model model = Catalog.create(LARGE, building);
            awaitOwnThreads();
            Planner.solve(
                    model, CRITERION, SolveOptions.defaults().withThreads(limit).withProgress(watcher));
            awaitOwnThreads();
            QLearning.of(
                            model,
                            CRITERION,
                            RunOptions.defaults().withThreads(limit).withProgress(watcher))
                    .learn(3);
            assertThat(most).hasValue(limit - 1);
            assertThat(seen).allMatch(Thread::isDaemon);
        }
    }

    @Test
    void agentsAreFoundFromAThreadWhoseLoaderCannotSeeThem() throws IOException {
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader foreign = new URLClassLoader(new URL[0], ClassLoader.getPlatformClassLoader())) {
            Thread.currentThread().setContextClassLoader(foreign);
            assertThat(Agents.providers())
                    .extracting(AgentProvider::name)
                    .contains("ucbvi", "lsvi-ucb")
                    .doesNotHaveDuplicates();
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }
}
