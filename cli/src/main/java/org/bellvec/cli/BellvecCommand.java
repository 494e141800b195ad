package org.bellvec.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.bellvec.cli.arguments.MachineArguments;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.cli.startup.WarmUp;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that every command takes, and the printing of its report. */
public abstract class BellvecCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    public // Set by picocli.
    CommandSpec spec;

    @Option(names = "--json", order = 100, description = "Print one JSON object.")
    public boolean json;

    @Mixin
    public MachineArguments machine = new MachineArguments();

    public Exchange exchange = new Exchange(null);

    /** Set by a reader that stands in for picocli. An empty name stands for the model. */
    public @Nullable List<String> givenOptions;

    private Consumer<String> warnings = _ -> {};

    /** Does the work, fills in the report, and returns the exit status. */
    public abstract int run(Report report, Progress progress) throws IOException;

    @Override
    public final Integer call() throws IOException {
        return execute(spec.commandLine().getOut(), spec.commandLine().getErr());
    }

    final int execute(PrintWriter out, PrintWriter err) throws IOException {
        Report report = new Report(!json);
        int status = perform(report, line -> err.println("bellvec: " + line));
        if (json) {
            report.printJson(out);
        } else {
            report.printText(out);
        }
        return status;
    }

    final int perform(Report report, Consumer<String> listener) throws IOException {
        warnings = listener;
        machine.check();
        if (machine.threads == 1) {
            WarmUp.stop();
        }
        try (Progress progress = new Progress(exchange.listener)) {
            return run(report, progress);
        }
    }

    public void refuseOptionsBut(List<String> allowed, String why) {
        List<String> given = givenOptions != null
                ? givenOptions
                : spec.commandLine().getParseResult().matchedOptions().stream()
                        .map(option -> option.names()[0])
                        .toList();
        for (String option : given) {
            if (!option.isEmpty() && !allowed.contains(option)) {
                throw new IllegalArgumentException(option + " " + why);
            }
        }
    }

    public void warn(String message) {
        warnings.accept(Words.printable(message));
    }

    public static double secondsSince(long nanoTime) {
        return (double) (System.nanoTime() - nanoTime) / 1e9;
    }
}
