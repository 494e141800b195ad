package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "inventory.csv,--discount 0.5/0.9",
        "inventory.csv,--horizon 9",
        "kiln.csv,--discount 0.9 --budget emissions=9",
        "press.csv,--discount 0.9 --robust",
        "server.csv,--average --minimize --report lost",
        "way-home.csv,--reach home --avoid mud"
    })
    void aSolveIsConfirmedOnRequest(String example, String question) {
        Run run = Run.of("solve {} " + question + " --verify --json", Run.CHECKOUT.resolve("examples/" + example));
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.text("verified")).isEqualTo("true");
    }

    @Test
    void aSolveWithoutAProofIsNotConfirmed() {
        Run run = Run.of("solve grid:size=20 --total --method value-iteration --max-iterations 2 --verify --json");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.text("verified")).isEqualTo("false");
    }

    /** The optimal values are 26.244, 29.484 and 33.484. */
    @Test
    void valuesFromElsewhereGetABound() throws IOException {
        Path values = Files.writeString(folder.resolve("values.csv"), "state,value\n2,33.484\n0,26.244\n1,30\n");
        Run run = Run.of("verify forest:states=3 --discount 0.9 --values {} --json", values);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.number("errorBound")).isBetween(0.516 - 1e-12, 0.51601);
        assertThat(run.number("leastError")).isBetween(0.51599, 0.516 + 1e-12);
        assertThat(run.text("worstState")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"forest:states=3 --horizon 4", "forest:states=3 --total"})
    void itReadsWhatSolveWrites(String question) {
        Path values = folder.resolve("values.csv");
        Run.of("solve " + question + " --out {}", values);
        Run run = Run.of("verify " + question + " --values {} --json", values);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.number("errorBound")).isLessThan(1e-9);
    }

    @Test
    void aRepeatedValueIsReadOnceAndAMissingOneIsReported() throws IOException {
        Path values = Files.writeString(folder.resolve("values.csv"), "state,value\n2,33.484\n2,33.484\n0,26.244\n");
        Run run = Run.of("verify forest:states=3 --discount 0.9 --values {} --json", values);
        assertThat(run.number("unlistedStates")).isEqualTo(1);
        assertThat(run.number("errorBound")).isBetween(29.48, 29.49);
    }
}
