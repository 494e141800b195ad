package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Solves the third-party models in the folder that {@code -Dbellvec.models} names, as its expected.tsv lists them. */
@EnabledIfSystemProperty(named = "bellvec.models", matches = ".+")
class PublicModelsTest {

    @TempDir
    Path scratch;

    private final Path folder = Path.of(System.getProperty("bellvec.models", ""));

    @TestFactory
    Stream<DynamicTest> rows() throws IOException {
        List<String[]> rows = Files.readAllLines(folder.resolve("expected.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .skip(1)
                .toList();
        assertThat(rows).isNotEmpty();
        return rows.stream()
                .map(row -> DynamicTest.dynamicTest(row[1] + " " + row[2], () -> check(row[1], row[2], row[3])));
    }

    /** The folder {@code cases} beside it lists models that sweeps cannot solve, and numbers that are hard to read. */
    @TestFactory
    Stream<DynamicTest> hardRows() throws IOException {
        return Files.readAllLines(folder.resolveSibling("cases/expected.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(row -> List.of("hard", "numbers", "protocols", "robust").contains(row[row.length - 1]))
                .map(row -> DynamicTest.dynamicTest(
                        row[0] + " " + row[1], () -> check("../cases/" + row[0], row[1], row[2])));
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
        paths.add(scratch.resolve("policy.csv"));
        Run run = Run.of("solve --verify --json --kernels vector" + words + " --out {}", paths.toArray(Path[]::new));
        if (expected.startsWith("refused: ")) {
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains(expected.substring("refused: ".length()));
            return;
        }
        assertThat(run.status()).as(run.err()).isZero();
        double value = Double.parseDouble(expected);
        // Values carry 12 digits, but one that is written with 11 may have been rounded there.
        int digits = Double.isFinite(value) && new BigDecimal(expected).precision() == 11 ? 11 : 12;
        double lastDigit =
                Double.isFinite(value) ? Math.pow(10, Math.floor(Math.log10(Math.abs(value))) + 1 - digits) : 0;
        Run evaluated = Run.of("evaluate --json" + words + " --policy {}", paths.toArray(Path[]::new));
        assertThat(evaluated.status()).as(evaluated.err()).isZero();
        assertThat(evaluated.number("value"))
                .isCloseTo(value, within(evaluated.number("errorBound") + run.number("policyLossBound") + lastDigit));
        assertThat(run.number("value")).isCloseTo(value, within(run.number("errorBound") + lastDigit));
    }
}
