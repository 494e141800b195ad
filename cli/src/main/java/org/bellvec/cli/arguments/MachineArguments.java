package org.bellvec.cli.arguments;

import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.common.Kernels;
import picocli.CommandLine.Option;

/** The options that say how much of the processor is used. */
public final class MachineArguments {
    @Option(
            names = "--threads",
            order = 101,
            paramLabel = "N",
            description = "The most threads to use. Default: all cores.")
    public int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--kernels", order = 102, paramLabel = "K", description = "auto (default), vector or scalar.")
    public Kernels kernels = Kernels.AUTO;

    public void check() {
        if (threads < 1) {
            throw new IllegalArgumentException("--threads must be at least 1, not " + threads);
        }
        if (kernels == Kernels.VECTOR && Kernels.whyNoVectors().isPresent()) {
            throw new IllegalArgumentException(
                    "--kernels vector cannot run: " + Kernels.whyNoVectors().get());
        }
    }

    /** For work that does not say which kernels it used. */
    public void describe(Report report) {
        describe(
                kernels == Kernels.SCALAR || Kernels.whyNoVectors().isPresent() ? Kernels.SCALAR : Kernels.VECTOR,
                report);
    }

    public void describe(Kernels used, Report report) {
        boolean vector = used == Kernels.VECTOR;
        String reason = kernels == Kernels.SCALAR
                ? "as asked"
                : "because " + Kernels.whyNoVectors().orElse("");
        report.field("kernels", Words.of(used))
                .field("lanes", vector ? Kernels.lanes() : 1)
                .line("Kernels", vector ? "vector, " + Kernels.lanes() + " lanes" : "scalar, " + reason);
    }
}
