package org.bellvec.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.bellvec.cli.report.Words;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.io.InvalidFileException;
import picocli.CommandLine.ParameterException;

/** Turns a failure into one message and an exit status. Only a bug gets a stack trace. */
public final class Failures {
    public static final int FAILED = 1;
    public static final int BAD_INPUT = 2;
    public static final int NOT_PROVEN = 3;
    public static final int INTERRUPTED = 130;

    private Failures() {}

    static int ofArguments(ParameterException failure, PrintWriter err) {
        String command = failure.getCommandLine().getCommandSpec().qualifiedName();
        return report(err, failure.getMessage() + ". See '" + command + " --help'", BAD_INPUT);
    }

    static int ofRun(Throwable failure, PrintWriter err) {
        return switch (failure) {
            case UncheckedIOException wrapped -> ofRun(Objects.requireNonNull(wrapped.getCause()), err);
            case CancellationException _, ClosedByInterruptException _ -> report(err, "interrupted", INTERRUPTED);
            case InvalidFileException _, IllegalArgumentException _, MemoryLimitException _ ->
                report(err, String.valueOf(failure.getMessage()), BAD_INPUT);
            case OutOfMemoryError _ ->
                report(err, "there is not enough memory. BELLVEC_OPTS=-Xmx... sets the Java heap", BAD_INPUT);
            case NoSuchFileException missing -> report(err, missing.getFile() + ": there is no such file", BAD_INPUT);
            case AccessDeniedException denied -> report(err, denied.getFile() + ": permission denied", FAILED);
            case IOException _ -> report(err, String.valueOf(failure.getMessage()), FAILED);
            default -> {
                failure.printStackTrace(err);
                yield FAILED;
            }
        };
    }

    private static int report(PrintWriter err, String message, int status) {
        err.println("bellvec: " + Words.printable(message));
        return status;
    }
}
