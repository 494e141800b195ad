package org.bellvec.cli.arguments;

import java.io.IOException;
import java.util.Objects;
import org.bellvec.cli.startup.WarmUp;
import org.bellvec.cluster.Cluster;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that moves a command's work to Spark. */
public final class ClusterArguments {
    @Option(
            names = "--master",
            order = 60,
            paramLabel = "URL",
            description = "Run on this Spark cluster, such as spark://host:7077.")
    @Nullable
    String master;

    /** spark-submit names the master itself. */
    public boolean isWanted() {
        return master != null || System.getProperty("spark.submit.deployMode") != null;
    }

    public Cluster connect() throws IOException {
        WarmUp.stop();
        return Cluster.connect(Objects.requireNonNullElse(master, ""));
    }
}
