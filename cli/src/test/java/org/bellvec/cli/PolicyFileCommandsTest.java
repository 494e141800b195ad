package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bellvec.io.StandalonePolicy;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.structured.MarkovChain;
import org.bellvec.structured.Points;
import org.bellvec.structured.StructuredProblem;
import org.bellvec.structured.Variable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyFileCommandsTest {
    @TempDir
    Path folder;

    private static Path example(String name) {
        return Run.CHECKOUT.resolve("examples").resolve(name);
    }

    private static Run succeeds(String words, Path... paths) {
        Run run = Run.of(words + " --json", paths);
        assertThat(run.status()).as(run.err()).isZero();
        return run;
    }

    private static void refused(String cause, String words, Path... paths) {
        Run run = Run.of(words, paths);
        assertThat(run.status()).as(run.err()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "inventory.csv, --discount 0.95, ''",
        "inventory.csv, --horizon 7, ''",
        "Engine.java, --discount 0.9 --minimize, ''",
        "kiln.csv, --discount 0.9, ' --budget emissions=9'"
    })
    void bothKindsOfFileGiveTheSameAnswers(String name, String criterion, String budget) {
        Path model = example(name);
        Path table = folder.resolve("best.csv");
        Path compact = folder.resolve("best.policy");
        succeeds("solve {} --out {} " + criterion + budget, model, table);
        succeeds("solve {} --out {} " + criterion + budget, model, compact);
        for (String[] use : new String[][] {
            {"evaluate {} --policy {} ", "value"},
            {"simulate {} --episodes 50 --policy {} ", "mean"},
            {"verify {} --values {} ", "errorBound"}
        }) {
            assertThat(succeeds(use[0] + criterion, model, compact).number(use[1]))
                    .isCloseTo(succeeds(use[0] + criterion, model, table).number(use[1]), within(1e-9));
        }
        assertThat(succeeds("info {}", compact).text("deterministic")).isEqualTo(Boolean.toString(budget.isEmpty()));
    }

    @Test
    void aWarmStartTakesItsValuesAndMayBeReplaced() {
        Path file = folder.resolve("best.policy");
        String solve = "solve riverswim --discount 0.95 --method value-iteration --out {}";
        double cold = succeeds(solve, file).number("iterations");
        assertThat(succeeds(solve + " --warm-start {}", file, file).number("iterations"))
                .isLessThan(cold / 4);
    }

    @Test
    void fitsAndLearnersWriteOneToo() {
        Path file = folder.resolve("found.policy");
        succeeds("fit {} --discount 0.8 --reward-range=-5,0 --out {}", example("machine-log.csv"), file);
        succeeds("fit {} --discount 0.8 --reward-range=-5,0 --policy {}", example("machine-log.csv"), file);
        Run learned = succeeds("learn riverswim --agent psrl --horizon 5 --episodes 20 --policy-out {}", file);
        assertThat(succeeds("evaluate riverswim --horizon 5 --policy {}", file).number("value"))
                .isCloseTo(learned.number("finalPolicyValue"), within(1e-9));
    }

    @Test
    void infoNamesTheParts() {
        Path file = folder.resolve("engine.policy");
        succeeds("solve {} --horizon 4 --minimize --out {}", example("Engine.java"), file);
        assertThat(Run.of("info {}", file).out()).contains("4 steps", "mileage", "0 to 89", "keep, replace");
    }

    @Test
    void mistakesAreNamedAndLoseNothing() throws IOException {
        Path file = folder.resolve("best.policy");
        succeeds("solve riverswim --horizon 3 --out {}", file);
        byte[] before = Files.readAllBytes(file);
        refused("discount", "solve riverswim --discount 0.8/0.9 --out {}", file);
        refused("CSV", "solve riverswim --discount 0.9 --q-out {}", file);
        refused("compressed already", "solve riverswim --discount 0.9 --out {}", folder.resolve("best.policy.gz"));
        refused("a model is needed", "solve {} --discount 0.9", file);
        refused("3 steps", "evaluate riverswim --horizon 4 --policy {}", file);
        refused("best.policy: the model has no state", "evaluate forest:states=3 --horizon 3 --policy {}", file);
        refused("absent.policy", "info {}", folder.resolve("absent.policy"));
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void csvThatAnEarlierReleaseWroteUnderThisNameStillReads() throws IOException {
        Path table = folder.resolve("best.csv");
        double value = succeeds("solve riverswim --horizon 3 --out {}", table).number("value");
        Path renamed = Files.move(table, folder.resolve("best.policy"));
        assertThat(succeeds("evaluate riverswim --horizon 3 --policy {}", renamed)
                        .number("value"))
                .isEqualTo(value);
    }

    @Test
    void aBatterysDayTakesLessThanHalfAMegabyte() throws IOException {
        StructuredProblem battery = problem -> {
            Variable charge = problem.state("charge", Points.range(0, 100));
            Variable price = problem.state("price", MarkovChain.rouwenhorst(15, 0.9, 0.12));
            Variable wind = problem.state("wind", MarkovChain.rouwenhorst(11, 0.95, 0.1));
            Variable flow = problem.action("flow", Points.range(-10, 10));
            Variable kept = problem.postDecision("kept", Points.range(0, 100), at -> at.get(charge) + at.get(flow));
            problem.allow(at -> at.get(kept) >= 0 && at.get(kept) <= 100);
            problem.reward(at -> 60 * (1 + 0.8 * at.get(price)) * Math.min(12, 6 + 6 * at.get(wind) - at.get(flow))
                    - 2 * Math.abs(at.get(flow)));
            problem.next(charge, kept);
        };
        Path file = folder.resolve("battery.policy");
        try (Model model = battery.toModel()) {
            Solution solution = Planner.solve(model, Criterion.finiteHorizon(96));
            StandalonePolicy.of(model, solution).write(file);
            assertThat(Files.size(file)).isLessThan(500_000);
            StandalonePolicy read = StandalonePolicy.read(file);
            int wrong = 0;
            for (int step = 0; step < 96; step++) {
                for (int state = 0; state < model.states(); state++) {
                    wrong += read.action(step, state) == solution.policy().action(step, state) ? 0 : 1;
                }
            }
            assertThat(wrong).isZero();
        }
    }
}
