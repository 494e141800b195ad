package org.bellvec.cli.arguments;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.bellvec.cli.report.Words;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** A command as it was typed, so that an executor can load the same models. */
public record Invocation(List<String> arguments, String folder) implements Serializable {
    public static Invocation of(CommandSpec spec) {
        List<String> all = spec.root().commandLine().getParseResult().expandedArgs();
        return new Invocation(
                List.copyOf(all.subList(1, all.size())),
                Path.of("").toAbsolutePath().toString());
    }

    public <T> T parse(T command, Function<T, ModelArguments> loader) {
        Words.withConverters(new CommandLine(command))
                .setExpandAtFiles(false)
                .parseArgs(arguments.toArray(String[]::new));
        loader.apply(command).folder = Path.of(folder);
        return command;
    }
}
