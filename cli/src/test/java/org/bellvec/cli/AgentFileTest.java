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

class AgentFileTest {
    private static final Path ARMS = Run.CHECKOUT.resolve("examples/two-arms.csv");
    private static final String IMPORTS =
            "import org.bellvec.common.*; import org.bellvec.learning.*; import org.bellvec.model.*;"
                    + " import java.util.random.*;\n";
    private static final String FIXED = IMPORTS + """
            class Fixed implements Agent {
                final int arm;
                Fixed(Parameters keys) { arm = (int) keys.number("arm", 0); }
                public int act(int step, int state) { return arm; }
                public void observe(int step, int state, int action, double reward, int next, boolean done) {}
                public Policy policy() { return this::act; }
            }
            """;
    private static final String SWING = IMPORTS + """
            record Swing(ControlTask task, RandomGenerator random) implements TypedAgent<double[]> {
                public int act(int step, double[] state) { return random.nextInt(task.actions()); }
                public void observe(int step, double[] state, int action, double reward, double[] next, boolean done) {}
                public TypedPolicy<double[]> finalPolicy() { return (step, state) -> state[1] < 0 ? 0 : 2; }
            }
            """;

    @TempDir
    Path folder;

    private Path write(String source) throws IOException {
        return Files.writeString(folder.resolve("Mine.java"), source);
    }

    private static Run learn(String agent) {
        return Run.of("learn {} --agent {} --horizon 1 --episodes 100 --json", ARMS, Path.of(agent));
    }

    private Run compare(String agent) {
        return Run.of(
                "compare {} --agent {} --agent psrl --horizon 1 --episodes 100 --seeds 2 --json --out {}",
                ARMS,
                Path.of(agent),
                folder.resolve("study"));
    }

    private String refusal(String source, String keys) throws IOException {
        Run run = learn(write(source) + keys);
        assertThat(run.status()).as(run.err()).isEqualTo(Failures.BAD_INPUT);
        return run.err();
    }

    @Test
    void theRegretIsExactAndFollowsTheKeys() throws IOException {
        Path file = write(FIXED);
        assertThat(learn(file.toString()).number("regret")).isCloseTo(10, within(1e-9));
        assertThat(learn(file + ":arm=1").number("regret")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --minimize"})
    void theExampleLearns(String direction) {
        Run run = Run.of(
                "learn lock:length=4 --agent {} --horizon 4 --episodes 2000 --json" + direction,
                Run.CHECKOUT.resolve("examples/Hopeful.java"));
        assertThat(run.number("finalPolicyValue")).isEqualTo(run.number("optimalValue"));
    }

    @Test
    void aStudySweepsTheKeysAndRunsAnEditedFileAgain() throws IOException {
        String sweep = write(FIXED) + ":arm=0/1";
        assertThat(compare(sweep).number("runs")).isEqualTo(6);
        assertThat(folder.resolve("study/scores.csv")).content().contains("Mine.java:arm=1,regret,2,0");
        assertThat(compare(sweep).number("reused")).isEqualTo(6);

        write(FIXED.replace("return arm;", "return 1 - arm;"));
        assertThat(compare(sweep).number("reused")).isEqualTo(2);
        assertThat(folder.resolve("study/scores.csv")).content().contains("Mine.java:arm=0,regret,2,0");

        write(FIXED);
        assertThat(compare(sweep).number("reused")).isEqualTo(6);
    }

    @Test
    void tuningSeedsChooseAmongItsSettings() throws IOException {
        Path study = folder.resolve("study");
        Run run = Run.of(
                "compare {} --agent {} --horizon 1 --episodes 100 --tuning-seeds 2 --seeds 11-13 --json --out {}",
                ARMS,
                Path.of(write(FIXED) + ":arm=0/1"),
                study);

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(study.resolve("scores.csv"))
                .content()
                .contains("Mine.java:arm=1,regret,11,0")
                .doesNotContain("arm=0");
    }

    @Test
    void aControlTaskTakesATypedAgent() throws IOException {
        Path file = write(SWING);
        double alone = Run.of("learn mountain-car --agent {} --episodes 2 --json", file)
                .number("finalReturn");
        assertThat(alone).isGreaterThan(-130);
        Path study = folder.resolve("study");
        Run compared = Run.of("compare mountain-car --agent {} --episodes 2 --seeds 1 --json --out {}", file, study);
        assertThat(compared.out()).contains(Double.toString(alone));
        assertThat(refusal(SWING, "")).contains("one class that implements Agent, and has 0");
    }

    @Test
    void aFaultNamesItsFileAndLine() throws IOException {
        assertThat(refusal(FIXED.replace("return arm;", "return leg;"), ""))
                .contains("Mine.java:5: cannot find symbol");
        assertThat(refusal(FIXED.replace("return arm;", "return 1 / arm;"), ""))
                .contains("Mine.java:5: java.lang.ArithmeticException");
        assertThat(refusal(FIXED, ":arm=left")).containsOnlyOnce("Mine.java").contains(":4: ", "must be a number");
        assertThat(refusal(FIXED, ":arms=1")).contains("no key 'arms'. Its keys are: arm");
        assertThat(refusal(FIXED, ":arm=2")).contains("Mine.java", "action 2");
        assertThat(refusal(FIXED.replace("Parameters keys", "Parameters keys, int other"), ""))
                .contains("needs a constructor that takes nothing but Task, Parameters");
        assertThat(learn(folder.resolve("None.java").toString()).err()).contains("None.java: there is no such file");
    }

    @Test
    void noOutputReplacesTheAgent() throws IOException {
        Path file = write(FIXED);
        Run run = Run.of("learn {} --agent {} --horizon 1 --episodes 5 --plot {}", ARMS, file, file);
        assertThat(run.status()).isEqualTo(Failures.BAD_INPUT);
        assertThat(file).hasContent(FIXED);
    }
}
