package org.bellvec.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's main method in a JVM of its own, for what belongs to a whole process: its threads and its memory. */
public final class ChildJvm {
    private ChildJvm() {}

    /** The lines that it prints. */
    public static List<String> run(Class<?> main, String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(flags));
        String classes = String.join(
                File.pathSeparator,
                "target/test-classes",
                System.getProperty("jdk.module.path", "target/classes"),
                System.getProperty("java.class.path"));
        command.addAll(List.of("-XX:+UseSerialGC", "-cp", classes, main.getName()));
        Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
        String printed = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(child.waitFor()).as(printed).isZero();
        return printed.lines().toList();
    }
}
