package org.bellvec.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles each Java example of the manual, and runs it if a comment "// prints X" says how its output starts. */
class ManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern PRINTS = Pattern.compile("// prints (.+)");

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> examples() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(Run.CHECKOUT.resolve("README.md")));
        try (Stream<Path> docs = Files.list(Run.CHECKOUT.resolve("docs"))) {
            docs.filter(page -> page.toString().endsWith(".md")).sorted().forEach(pages::add);
        }
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages) {
            for (Matcher example = EXAMPLE.matcher(Files.readString(page)); example.find(); ) {
                String source = example.group(1);
                tests.add(DynamicTest.dynamicTest(page.getFileName().toString(), () -> run(source)));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private void run(String source) throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve("Example.java"), source);
        String tool = PRINTS.matcher(source).find() ? "java" : "javac";
        String java = Path.of(System.getProperty("java.home"), "bin", tool).toString();
        Process process = new ProcessBuilder(
                        java,
                        "--add-modules=jdk.incubator.vector",
                        "-cp",
                        System.getProperty("java.class.path"),
                        file.toString())
                .directory(Run.CHECKOUT.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        List<String> promised = PRINTS.matcher(source)
                .results()
                .map(found -> "\n" + found.group(1))
                .toList();
        if (!promised.isEmpty()) {
            assertThat(output).containsSubsequence(promised);
        }
    }
}
