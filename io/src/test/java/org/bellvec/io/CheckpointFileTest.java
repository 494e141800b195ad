package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointFileTest {
    private static final Criterion CRITERION = Criterion.finiteHorizon(9, 0.5);

    @TempDir
    Path folder;

    private static Solution solve(Path file, long iterations) {
        return Planner.solve(
                BvecSamples.sharedRows(),
                CRITERION,
                SolveOptions.defaults()
                        .withFirstStepOnly(true)
                        .withMaxIterations(iterations)
                        .withCheckpoints(CheckpointFile.at(file), Duration.ofHours(1)));
    }

    private static void assertResumesAfterFourSteps(Path file) {
        Solution resumed = solve(file, 100);
        assertThat(resumed.iterations()).isEqualTo(5);
        assertThat(resumed.values())
                .isEqualTo(Planner.solve(BvecSamples.sharedRows(), CRITERION).values());
    }

    @Test
    void aStoppedSolveResumes() {
        Path file = folder.resolve("solve.checkpoint");
        solve(file, 4);
        assertResumesAfterFourSteps(file);
    }

    @Test
    void aStoredCheckpointOfVersionOneResumes() throws IOException {
        assertResumesAfterFourSteps(
                Files.copy(Path.of("src/test/resources/four-steps-v1.checkpoint"), folder.resolve("copy")));
    }

    @Test
    void damagedAndForeignFilesAreRefusedAndKept() throws IOException {
        Path file = folder.resolve("solve.checkpoint");
        solve(file, 4);
        byte[] bytes = Files.readAllBytes(file);
        for (int at = 0; at < bytes.length; at++) {
            byte[] changed = bytes.clone();
            changed[at]++;
            for (byte[] bad : List.of(changed, Arrays.copyOf(changed, at + 1))) {
                Files.write(file, bad);
                assertThatThrownBy(() -> solve(file, 1)).hasCauseInstanceOf(InvalidFileException.class);
                assertThat(file).hasBinaryContent(bad);
            }
        }
    }

    @Test
    void aMissingFolderIsRefusedBeforeTheSolve() {
        Path file = folder.resolve("missing").resolve("solve.checkpoint");
        assertThatThrownBy(() -> solve(file, 100)).hasMessageContaining(file + ": its folder does not exist");
    }
}
