package org.bellvec.spark;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.api.java.JavaSparkContext;
import org.bellvec.cluster.Cluster;
import org.bellvec.cluster.Recipe;
import org.bellvec.model.Model;
import org.bellvec.study.RunExecutor;
import org.bellvec.study.Study;

/** A Spark context, as a cluster. */
final class SparkCluster implements Cluster {
    private static final int MOST_PARTITIONS = 100_000;
    private static final long SECONDS_TO_FINISH = Jobs.SECONDS_AFTER_INTERRUPT + 5;

    private final JavaSparkContext spark;
    private final boolean owned;
    private final Jobs jobs = new Jobs();
    private final Thread owner = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Runnable lastRound = this::awaitLastRound;

    SparkCluster(JavaSparkContext spark, boolean owned) {
        this.spark = spark;
        this.owned = owned;
        ShutdownHookManager.get()
                .addShutdownHook(lastRound, Integer.MAX_VALUE, SECONDS_TO_FINISH + 2, TimeUnit.SECONDS);
    }

    /** Spark stops itself on Ctrl-C. A solve that was interrupted by it needs one more round to prove its bound. */
    private void awaitLastRound() {
        try {
            if (!closed.await(1, TimeUnit.SECONDS) && (owner.isInterrupted() || jobs.isFinishing())) {
                var _ = closed.await(SECONDS_TO_FINISH, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public int cores() throws IOException {
        // A job waits for the first executor.
        Jobs.collect(spark.parallelize(List.of(0), 1));
        return spark.defaultParallelism();
    }

    @Override
    public Model distribute(Recipe<Model> recipe, int partitions) throws IOException {
        if (partitions < 1 || partitions > MOST_PARTITIONS) {
            throw new IllegalArgumentException(
                    "The number of partitions must be from 1 to " + MOST_PARTITIONS + ", not " + partitions);
        }
        return DistributedModel.of(spark, jobs, recipe, partitions);
    }

    @Override
    public RunExecutor executor(Recipe<Study> recipe) {
        return new SparkRuns(spark, recipe);
    }

    @Override
    public void close() {
        if (closed.getCount() > 0 && !ShutdownHookManager.get().isShutdownInProgress()) {
            ShutdownHookManager.get().removeShutdownHook(lastRound);
            if (owned) {
                Jobs.shielded(Executors.callable(() -> spark.stop()), () -> {});
            }
        }
        closed.countDown();
    }
}
