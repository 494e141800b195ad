package org.bellvec.bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.bellvec.io.ModelFiles;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;

/** Another solver, run as a process. It prints its method and seconds, and leaves its values as little-endian doubles. */
record Peer(List<String> command) {
    /** The words of the last line that it prints. */
    List<String> ask(String... arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Stream.concat(command.stream(), Stream.of(arguments)).toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> lines = process.inputReader().lines().toList();
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " failed");
        }
        return List.of(lines.getLast().split(" ", -1));
    }

    Timing solve(String task, Model model, Criterion criterion, double[] reference)
            throws IOException, InterruptedException {
        Path file = Files.createTempFile("model", ".npz");
        Path result = Files.createTempFile("values", ".bin");
        try {
            ModelFiles.write(file, model);
            List<String> answer = ask(
                    task,
                    file.toString(),
                    Double.toString(criterion.discount()),
                    Integer.toString(criterion.horizon().orElse(0)),
                    result.toString());
            double[] values = new double[reference.length];
            ByteBuffer.wrap(Files.readAllBytes(result))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asDoubleBuffer()
                    .get(values);
            return new Timing(answer.get(0), Double.parseDouble(answer.get(1)), Timing.distance(values, reference));
        } finally {
            Files.delete(file);
            Files.delete(result);
        }
    }
}
