package org.bellvec.cluster;

import java.io.IOException;
import java.util.ServiceLoader;
import org.bellvec.model.Model;
import org.bellvec.runtime.Services;
import org.bellvec.study.RunExecutor;
import org.bellvec.study.RunStore;
import org.bellvec.study.Study;

/** A connection to a cluster. Thread-safe. A failure of the cluster itself is an {@link IOException}, or an unchecked one. */
public interface Cluster extends AutoCloseable {
    /** A kind of cluster, registered as a {@link java.util.ServiceLoader} service. */
    interface Provider {
        /** See {@link Cluster#connect}. */
        Cluster connect(String master) throws IOException;
    }

    /**
     * Connects through the provider on the class path. If the program has a Spark context already, that one is used, and
     * closing leaves it running.
     *
     * @param master such as {@code spark://host:7077}; or empty, for the one that {@code spark-submit} was given
     * @throws IllegalArgumentException if there is no provider
     */
    static Cluster connect(String master) throws IOException {
        return Services.all(loader -> ServiceLoader.load(Provider.class, loader)).stream()
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("A cluster needs bellvec-spark and Spark on the class path"))
                .connect(master);
    }

    /** A good number of partitions: one for each core that the cluster has now. */
    int cores() throws IOException;

    /**
     * The recipe's model with its rows on the cluster, for the discounted and finite-horizon planners. Each partition takes a
     * range of states: of a mapped file it reads that range alone, and of a matrix-free model or your own implementation it
     * packs that range alone. Any other model is whole on every machine.
     *
     * <p>A sweep is a round that sends 8 bytes a state to each executor, and brings 12 back. The same partitions give the same
     * bits, whichever executors fail. Closing the model frees it everywhere.
     */
    Model distribute(Recipe<Model> recipe, int partitions) throws IOException;

    /** For {@link Study#run(RunStore, RunExecutor)} of the study that the recipe makes. Each run is a task. */
    RunExecutor executor(Recipe<Study> recipe);

    @Override
    void close();
}
