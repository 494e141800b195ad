package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.Status;
import org.bellvec.runtime.AtomicFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyFilesTest {
    private final Model model = ModelBuilder.of(3, 2)
            .stateLabels(Labels.of(List.of("=1+1", "'=1+1", "-3")))
            .actionLabels(Labels.of(List.of("@go", "say \"a,b\"")))
            .transition(0, 0, 1, 1, 1)
            .transition(0, 1, 2, 1, 2)
            .transition(1, 1, 0, 1, 4)
            .build();

    @TempDir
    Path folder;

    @Test
    void formulasStayTextAndReadBack() throws IOException {
        Path file = folder.resolve("policy.csv");
        Solution solution = Planner.solve(model, Criterion.finiteHorizon(2));
        PolicyFiles.write(file, model, solution);
        assertThat(Files.readAllLines(file))
                .startsWith(
                        "step,state,action,value", "1,'=1+1,'@go,5.0", "1,''=1+1,\"say \"\"a,b\"\"\",6.0", "1,-3,,0.0");
        assertThat(Planner.evaluate(model, solution.criterion(), PolicyFiles.read(file, model))
                        .values())
                .isEqualTo(solution.values());
    }

    @Test
    void randomPoliciesReadBack() throws IOException {
        Path file = folder.resolve("policy.csv");
        Policy policy = Policy.random(new double[][] {{0.25, 0.75}, {0, 1}, {}});
        PolicyFiles.write(file, model, Planner.evaluate(model, Criterion.discounted(0.5), policy));
        Policy back = PolicyFiles.read(file, model);
        assertThat(back.probability(0, 0, 0)).isEqualTo(0.25);
        assertThat(back.steps()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            state,action/=1+1,@go                    | no action for state ''=1+1'
            state,action/''=1+1,@go                  | line 2: the action '@go' is not available in state ''=1+1'
            state,action/x,@go                       | line 2: the model has no state 'x'
            state,action/=1+1,stop                   | no action 'stop'
            state,action/=1+1,@go/=1+1,@go           | comes twice
            state,action,p/=1+1,@go,0.5              | sum to 0.5
            step,state,action/0,=1+1,@go             | count from 1
            step,state,action/2000000000,=1+1,@go    | no rows for step 1
            """)
    void faultsAreNamed(String text, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("policy.csv"), text.replace('/', '\n'));
        assertThatThrownBy(() -> PolicyFiles.read(file, model))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNoOther() throws IOException {
        Path file = Files.writeString(folder.resolve("policy.csv"), "old");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }))
                .hasMessage("cannot write " + file + ": disk full");
        assertThat(file).hasContent("old");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
        }
    }

    @Test
    void anInterruptedSolveCanBeSavedAndTheFlagStaysSet() throws IOException {
        Model grid = Catalog.create("grid:size=8");
        Path file = folder.resolve("so-far.csv");
        Thread.currentThread().interrupt();
        try {
            Solution soFar = Planner.solve(grid, Criterion.discounted(0.99));
            assertThat(soFar.status()).isEqualTo(Status.INTERRUPTED);
            PolicyFiles.write(file, grid, soFar);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(Files.readAllLines(file)).hasSize(65);
    }
}
