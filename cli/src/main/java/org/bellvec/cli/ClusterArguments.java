package org.bellvec.cli;

import java.io.IOException;
import java.util.Objects;
import org.bellvec.cluster.Cluster;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that moves a command's work to Spark. */
final class ClusterArguments {
    @Option(
            names = "--master",
            order = 60,
            paramLabel = "URL",
            description = "Run on this Spark cluster, such as spark://host:7077.")
    @Nullable
    String master;

    /** spark-submit names the master itself. */
    boolean isWanted() {
        return master != null || System.getProperty("spark.submit.deployMode") != null;
    }

    Cluster connect() throws IOException {
        WarmUp.stop();
        return Cluster.connect(Objects.requireNonNullElse(master, ""));
    }
}
