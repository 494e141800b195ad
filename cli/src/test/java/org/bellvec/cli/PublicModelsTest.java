package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Solves the third-party models in the folder that {@code -Dbellvec.models} names, as its expected.tsv lists them. */
@EnabledIfSystemProperty(named = "bellvec.models", matches = ".+")
class PublicModelsTest {
    private static final Set<String> SUPPORTED = Set.of("csv");

    private final Path folder = Path.of(System.getProperty("bellvec.models", ""));

    @TestFactory
    Stream<DynamicTest> rows() throws IOException {
        List<String[]> rows = Files.readAllLines(folder.resolve("expected.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(row -> SUPPORTED.contains(row[0]))
                .toList();
        assertThat(rows).isNotEmpty();
        return rows.stream()
                .map(row -> DynamicTest.dynamicTest(row[1] + " " + row[2], () -> check(row[1], row[2], row[3])));
    }

    @Test
    void ucbViLearnsFrozenLakeWithItsDefaults() {
        for (int seed = 1; seed <= 3; seed++) {
            Run run = Run.of(
                    "learn {} --agent ucbvi --horizon 100 --episodes 10000 --json --seed " + seed,
                    folder.resolve("gymnasium/FrozenLake-v1-4x4.csv"));
            assertThat(run.number("finalPolicyValue")).isGreaterThan(0.9 * run.number("optimalValue"));
        }
    }

    private void check(String file, String arguments, String expected) {
        List<Path> paths = new ArrayList<>();
        StringBuilder words = new StringBuilder();
        for (String word : (file + " " + arguments).split(" ", -1)) {
            words.append(' ').append(word.contains("/") ? "{}" : word);
            if (word.contains("/")) {
                paths.add(folder.resolve(word));
            }
        }
        Run run = Run.of("solve --json --kernels vector" + words, paths.toArray(Path[]::new));
        if (expected.startsWith("refused: ")) {
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains(expected.substring("refused: ".length()));
            return;
        }
        assertThat(run.status()).as(run.err()).isZero();
        double value = Double.parseDouble(expected);
        double lastDigit = Math.pow(10, Math.floor(Math.log10(Math.abs(value))) - 11);
        assertThat(run.number("value")).isCloseTo(value, within(run.number("errorBound") + lastDigit));
    }
}
