package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Model checkers' files and conversions, as the commands meet them. */
class ExportCommandsTest {
    @TempDir
    Path folder;

    private Path text(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace(';', '\n'));
    }

    private Path converted(Path file, String name) {
        assertThat(Run.of("convert {} {}", file, folder.resolve(name)).status()).isZero();
        return folder.resolve(name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "solve {} --discount 0.9",
                "solve {} --average",
                "solve {} --total",
                "evaluate {} --horizon 3 --policy POLICY",
                "simulate {} --horizon 3 --policy POLICY",
                "learn {} --agent ucbvi --horizon 3 --episodes 2",
                "compare {} --agent ucbvi --horizon 3 --episodes 2 --seeds 2 --out STUDY"
            })
    void aQuestionAboutRewardsNeedsSome(String words) throws IOException {
        Path file = text("m.tra", "2 2;0 1 1;1 1 1");
        Path other = words.contains("STUDY") ? folder.resolve("study") : text("policy.csv", "state,action;0,0;1,0");
        String line = words.replaceAll("POLICY|STUDY", "{}");
        Run refused = Run.of(line, file, other);
        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains("m.tra has no rewards", ".srew", "--rewards steps");
        assertThat(Run.of(line, converted(file, "m.bvec"), other).err()).contains("m.bvec has no rewards");
        assertThat(Run.of(line + " --rewards steps", file, other).status()).isZero();
    }

    @Test
    void otherQuestionsNeedNone() throws IOException {
        Path file = text("m.tra", "2 2;0 1 1;1 1 1");
        assertThat(Run.of("info {}", file).status()).isZero();
        assertThat(Run.of("solve {} --reach 1 --json", file).number("value")).isEqualTo(1);
        assertThat(Run.of("solve {} --horizon 2 --terminal-values {} --json", file, text("v.csv", "state,value;1,7"))
                        .number("value"))
                .isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.umb", "m.drn", "m.npz", "m.bvec", "m.csv"})
    void anEndingStillReachesItsTarget(String name) throws IOException {
        Path file = converted(text("in.csv", "state,next_state,p,reward,done;0,1,0.5,1,true;0,0,0.5,1,false"), name);
        assertThat(Run.of("solve {} --reach 1 --json", file).number("value")).isEqualTo(1);
        assertThat(Run.of("solve {} --total --rewards steps --json", file).number("value"))
                .isCloseTo(2, within(1e-6));
    }

    @Test
    void aReportLeavesTheValueAtADeadlock() throws IOException {
        text("m1.srew", "2 1;1 5");
        text("m2.srew", "2 1;0 5");
        Path file = text("m.tra", "2 1;0 1 1");
        assertThat(Run.of("solve {} --horizon 10 --rewards steps --json", file).number("value"))
                .isEqualTo(1);
        assertThat(Run.of("solve {} --horizon 10 --rewards steps --report m1 --json", file)
                        .number("value"))
                .isEqualTo(1);
    }
}
