package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanCommandsTest {
    private static final Path INVENTORY = Run.CHECKOUT.resolve("examples/inventory.csv");

    @TempDir
    Path folder;

    @Test
    void solveShowsTheValueTheBoundThePolicyAndTheKernels() {
        Run run = Run.of("solve {} --discount 0.95", INVENTORY);
        assertThat(run.status()).isZero();
        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .contains("873.4539", "Error bound", "by default")
                .doesNotContain("Look alike")
                .containsPattern("Kernels +vector")
                .containsPattern("0 in stock +order 4");
    }

    @Test
    void jsonHasTheFieldsThatScriptsRelyOn() {
        Run run =
                Run.of("solve forest:states=3 --discount 0.96 --start 2 --method gauss-seidel --kernels scalar --json");
        assertThat(run.number("value")).isCloseTo(82.1056, within(run.number("errorBound")));
        assertThat(List.of("converged", "status", "method", "states", "transitions", "kernels", "start"))
                .map(run::text)
                .containsExactly("true", "converged", "gauss-seidel", "3", "9", "scalar", "2");
        assertThat(List.of("policyLossBound", "iterations", "loadSeconds", "solveSeconds"))
                .allMatch(field -> run.number(field) > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--discount 0.9", "--horizon 7", "--horizon 7 --discount 1 --minimize"})
    void evaluateGivesBackTheValueOfAWrittenPolicy(String criterion) {
        Path policy = folder.resolve("policy.csv");
        Run solved = Run.of("solve {} --json --out {} " + criterion, INVENTORY, policy);
        Run evaluated = Run.of("evaluate {} --json --policy {} " + criterion, INVENTORY, policy);
        assertThat(evaluated.number("value")).isCloseTo(solved.number("value"), within(3e-6));
        assertThat(evaluated.number("policyLossBound")).isLessThan(1e-4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,wait,a,1,0 / a,WAIT,a,1,0          | 'WAIT' and 'wait' are two actions | "lookalikeActions":["WAIT","wait"]
            Aa,x,AA,1,0 / AA,x,Aa,1,0            | 'Aa' and 'AA' are two states      | "lookalikeStates":["Aa","AA"]
            1,x,1,1,0 / 1.0,y,1,1,0              | '1.0' and '1' are two states      | "lookalikeStates":["1.0","1"]
            100,x,100,1,0 / 1e2,y,100,1,0        | '1e2' and '100' are two states    | "states":2
            7,x,7,1,0 / 007,y,7,1,0              | '007' and '7' are two states      | "states":2
            a b,x,a b,1,0 / a\u00a0b,y,a b,1,0   | are two states                    | "lookalikeActions":[]
            a,\u00e9,a,1,0 / a,e\u0301,a,1,0     | are two actions                   | "lookalikeStates":[]
            a,x,a,1,0 / a,\uff58,a,1,0           | are two actions                   | "actions":2
            """)
    void labelsThatLookAlikeStayApartAndAreNamed(String rows, String line, String field) throws IOException {
        Path file = Files.writeString(
                folder.resolve("alike.csv"),
                "state,action,next_state,probability,reward\n" + rows.replace(" / ", "\n"));
        assertThat(Run.of("solve {} --discount 0.9", file).out()).contains(line);
        assertThat(Run.of("solve {} --discount 0.9 --json", file).out()).contains(field);
    }

    @Test
    void anUnprovenResultIsStillGivenWithStatus3() {
        Run run = Run.of("solve grid:size=16 --discount 0.99 --max-iterations 5 --json");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.text("status")).isEqualTo("iteration-limit");
        assertThat(run.number("value")).isCloseTo(-30.6403368599, within(run.number("errorBound")));
        assertThat(run.err()).contains("--max-iterations");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            solve riverswim                                   | --discount
            solve riverswim --discount 1                      | --horizon
            solve riverswim --discount NaN                    | discount
            solve riverswim --horizon 0                       | at least 1
            solve riverswim --discount x                      | --help
            solve riverswim --discount 0.9 --method fast      | value-iteration
            solve riverswim --discount 0.9 --start 9          | no state '9'
            solve riverswim --discount 0.9 --tolerance 0      | tolerance
            solve riverswim --discount 0.9 --threads 0        | --threads
            solve nowhere.csv --discount 0.9                  | no such file
            evaluate riverswim --horizon 2 --policy nowhere   | no such file
            solve dense:states=2000000,actions=100 --horizon 2 | 3.2 PB
            info dense:states=500,actions=4 --memory-limit 1MB | 1.0 MB
            """)
    void mistakesGetStatus2AndOneLine(String words, String hint) {
        Run run = Run.of(words);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(hint).hasLineCount(1);
    }

    @Test
    void badInputLeavesExistingFilesWhole() throws IOException {
        String text = "state,action,next_state,probability,cost\na,x,a,1,2\n";
        Path model = Files.writeString(folder.resolve("model.csv"), text);
        Path old = Files.writeString(folder.resolve("policy.csv"), "old");
        assertThat(Run.of("solve {} --discount 0.5 --out {}", model, old).err()).contains("--minimize");
        assertThat(Run.of("solve {} --discount 0.5 --minimize --out {}", model, model)
                        .status())
                .isEqualTo(2);
        assertThat(Run.of("solve riverswim --discount 0.5 --out {}", folder.resolve("none/policy.csv"))
                        .status())
                .isEqualTo(1);
        assertThat(old).hasContent("old");
        assertThat(model).hasContent(text);
    }

    @Test
    void infoCountsTerminalStates() {
        assertThat(Run.of("info grid:size=4 --json").text("terminalStates")).isEqualTo("1");
        assertThat(Run.of("info").out()).contains("riverswim", "vector");
        assertThat(Run.of("solve --help").out()).contains("Example:");
    }

    @Test
    void undiscountedCriteriaAndConversion() throws IOException {
        Path file = folder.resolve("grid.drn");
        assertThat(Run.of("convert grid:size=3 {}", file).err()).contains("terminal states");
        assertThat(Run.of("solve {} --total --until 5,7 --json", file).text("value"))
                .isEqualTo("Infinity");
        assertThat(Run.of("solve {} --reach 1,3 --horizon 1 --json", file).number("value"))
                .isCloseTo(0.9, within(1e-12));
        assertThat(Run.of("solve {} --total --json", file).number("value"))
                .isCloseTo(Run.of("solve grid:size=3 --horizon 200 --json").number("value"), within(1e-6));
        Path policy = folder.resolve("policy.csv");
        assertThat(Run.of("solve forest:states=3 --average --out {}", policy).out())
                .contains("gain", "bias", "7.6");
        assertThat(Files.readAllLines(policy)).first().isEqualTo("state,action,value,bias");
        assertThat(Run.of("solve {} --reach goal", file).err()).contains("no state or set of states 'goal'", "init");
        assertThat(Run.of("solve {} --total --discount 0.5", file).err()).contains("one criterion");
        assertThat(Run.of("convert riverswim {}", folder.resolve("model.xml")).status())
                .isEqualTo(2);
    }

    /** The first checkpoint shows that the solve has begun, and a million sweeps do not finish it. */
    @Test
    void anInterruptedSolveWritesWhatItHas() throws InterruptedException, IOException {
        Path checkpoint = folder.resolve("checkpoint");
        Path out = folder.resolve("policy.csv");
        Run[] run = new Run[1];
        Thread solver = Thread.ofPlatform()
                .start(() -> run[0] = Run.of(
                        "solve riverswim:states=20000 --discount 0.9999999 --method value-iteration --json"
                                + " --checkpoint {} --checkpoint-every 0.001 --out {}",
                        checkpoint,
                        out));
        while (solver.isAlive() && !Files.exists(checkpoint)) {
            solver.join(1);
        }
        solver.interrupt();
        solver.join();
        assertThat(run[0].status()).as(run[0].err()).isEqualTo(130);
        assertThat(run[0].text("status")).isEqualTo("interrupted");
        assertThat(out).doesNotExist();
        assertThat(Files.readAllLines(folder.resolve("policy.interrupted.csv"))).hasSize(20_001);
    }
}
