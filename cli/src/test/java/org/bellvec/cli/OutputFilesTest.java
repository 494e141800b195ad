package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No output replaces an input, another output, or a finished result. */
class OutputFilesTest {
    private static final String REWARDS = "2 1\n0 5\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "solve {} --discount 0.9 --out {}",
                "solve {} --discount 0.9 --q-out {}",
                "solve {} --discount 0.9 --checkpoint {}",
                "learn {} --agent ucbvi --horizon 2 --episodes 2 --plot {}"
            })
    void theFilesBesideAModelAreInputs(String line) throws IOException {
        Path model = write("t.tra", "2 2\n0 1 1\n1 1 1\n");
        Path rewards = write("t.srew", REWARDS);
        for (Path output : new Path[] {rewards, Files.createSymbolicLink(folder.resolve("link.csv"), rewards)}) {
            Run run = Run.of(line, model, output);
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains("is an input");
        }
        assertThat(rewards).hasContent(REWARDS);
    }

    @Test
    void aTableIsNotNamedLikeThem() {
        assertThat(Run.of("solve riverswim --discount 0.9 --out {}", folder.resolve("t.lab"))
                        .err())
                .contains("another format");
    }

    @Test
    void onlyThePolicyMayReplaceAWarmStart() throws IOException {
        Path values = write("values.csv", "state,value\n0,1\n");
        String line = "solve riverswim --discount 0.9 --warm-start {} ";
        assertThat(Run.of(line + "--q-out {}", values, values).err()).contains("is an input");
        assertThat(Run.of(line + "--out {}", values, values).status()).isZero();
    }

    @Test
    void twoNamesOfOneOutputAreRefused() throws IOException {
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), folder);
        assertThat(Run.of(
                                "solve riverswim --discount 0.9 --out {} --q-out {}",
                                folder.resolve("a.csv"),
                                alias.resolve("a.csv"))
                        .err())
                .contains("written twice");
    }

    @Test
    void anotherProgramsRunsAreNoStudy() throws IOException {
        Files.createDirectories(folder.resolve("runs/first"));
        Path own = write("summary.csv", "mine");
        assertThat(Run.of("compare riverswim --agent psrl --horizon 2 --episodes 2 --out {}", folder)
                        .status())
                .isEqualTo(2);
        assertThat(own).hasContent("mine");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.999", "0.99/0.999"})
    void anInterruptedSolveWritesApart(String discounts) throws IOException {
        Path finished = write("policy.csv", "finished");
        Path earlier = write("policy.interrupted.csv", "earlier");
        StringWriter err = new StringWriter();
        Exchange interrupting = new Exchange((task, _) -> {
            if (task.startsWith("Solving")) {
                Thread.currentThread().interrupt();
            }
        });
        String[] words = {"solve", "grid:size=40", "--discount", discounts, "--out", finished.toString()};
        int status = Main.run(new PrintWriter(new StringWriter()), new PrintWriter(err), interrupting, words);
        Thread.interrupted();
        assertThat(status).isEqualTo(130);
        assertThat(finished).hasContent("finished");
        assertThat(earlier).hasContent("earlier");
        assertThat(folder.resolve("policy.interrupted-2.csv")).content().contains("state,action,value");
        assertThat(err.toString()).contains("policy.interrupted-2.csv");
    }

    @Test
    void aFailedWriteNamesItsFile() {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        Run run = Run.of("solve riverswim --discount 0.9 --out /dev/full");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("cannot write /dev/full");
    }
}
