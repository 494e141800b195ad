package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeModelCommandsTest {
    private static final String GARNET = "garnet:states=3000,actions=3,branching=4";

    @TempDir
    Path folder;

    @Test
    void aNativeFileGivesTheSameAnswerAndDamageIsBadInput() throws IOException {
        Path file = folder.resolve("model.bvec");
        assertThat(Run.of("convert " + GARNET + " {} --start 5 --json", file).text("transitions"))
                .isEqualTo("36000");
        assertThat(Run.of("solve {} --discount 0.9 --json", file).text("value"))
                .isEqualTo(Run.of("solve " + GARNET + " --start 5 --discount 0.9 --json")
                        .text("value"));
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2]++;
        Files.write(file, bytes);
        for (String command : List.of("solve {} --discount 0.9", "info {}")) {
            Run run = Run.of(command, file);
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains("is damaged").hasLineCount(1);
        }
    }

    @Test
    void matrixFreeIsForTheFamiliesThatHaveIt() {
        assertThat(Run.of("solve grid:size=16 --discount 0.99 --matrix-free --json")
                        .number("value"))
                .isCloseTo(-30.6403368599, within(1e-6));
        assertThat(Run.of("solve riverswim --discount 0.9 --matrix-free").err()).contains("not for riverswim");
    }

    @Test
    void whatCannotFitIsRefusedBeforeAnyRowIsMade() {
        for (String model :
                List.of("inventory:states=1e8,orders=1e8,demands=9", "dense:states=2e9,actions=9 --matrix-free")) {
            assertThat(Run.of("solve " + model + " --discount 0.9").err()).contains("needs at least");
        }
    }

    @Test
    void aCheckpointResumesAndReplacesNoOtherFile() throws IOException {
        Path file = folder.resolve("solve.checkpoint");
        String solve = "solve grid:size=16 --horizon 30 --json --checkpoint {}";
        assertThat(Run.of(solve + " --max-iterations 20", file).status()).isEqualTo(3);
        Run resumed = Run.of(solve, file);
        assertThat(resumed.text("iterations")).isEqualTo("10");
        assertThat(resumed.text("value"))
                .isEqualTo(Run.of("solve grid:size=16 --horizon 30 --json").text("value"));
        Path notes = Files.writeString(folder.resolve("notes.txt"), "some notes of mine");
        assertThat(Run.of(solve, notes).status()).isEqualTo(2);
        assertThat(notes).hasContent("some notes of mine");
    }

    @Test
    void aMasterWithoutSparkSaysWhatIsMissing() {
        assertThat(Run.of("solve riverswim --discount 0.9 --master local").err())
                .contains("needs bellvec-spark");
    }
}
