package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest {
    private static final Path ENGINE = Run.CHECKOUT.resolve("examples/Engine.java");

    /** Going on pays, and an attempt to stop works with a chance. */
    private static final String STOPPING = """
            import org.bellvec.structured.*;

            class Stopping implements StructuredProblem {
                static {
                    System.setProperty("stopping.loads", "" + (Integer.getInteger("stopping.loads", 0) + 1));
                }

                @Override
                public void define(ProblemBuilder problem) {
                    double chance = problem.number("chance", 1);
                    double pay = problem.number("pay", 1);
                    double root = problem.number("root", 1);
                    Variable phase = problem.state("phase", Points.named("running", "stopped"));
                    Variable choice = problem.action("choice", Points.named("go", "stop"));
                    Variable works = problem.shock("works", Distribution.of(Points.range(0, 1), 1 - chance, chance));
                    problem.terminal(at -> at.is(phase, "stopped"));
                    problem.reward(at -> at.is(choice, "go") ? pay * Math.sqrt(root) : 0);
                    problem.next(phase, at -> at.is(choice, "stop") ? at.get(works) : 0);
                }
            }
            """;

    @TempDir
    Path folder;

    private Path stopping(String parameters) throws IOException {
        return Path.of(Files.writeString(folder.resolve("Stopping.java"), STOPPING) + ":" + parameters);
    }

    /** Every number of the JSON output under this name. */
    private static List<Double> all(Run run, String field) {
        return Pattern.compile("\"" + field + "\":([-\\d.E]+)")
                .matcher(run.out())
                .results()
                .map(found -> Double.valueOf(found.group(1)))
                .toList();
    }

    @Test
    void everyCombinationGetsTheValueOfItsOwnSolve() {
        String question = " --discount 0.99 --minimize --verify --json";
        Run run = Run.of("solve {}" + question, Path.of(ENGINE + ":upkeep=0.01/0.02,bins=20/50"));
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.text("verified")).isEqualTo("true");
        assertThat(run.out()).contains("{\"parameters\":{\"upkeep\":0.01,\"bins\":50}", "\"startAction\":\"keep\"");
        List<String> points = List.of("0.01,bins=20", "0.01,bins=50", "0.02,bins=20", "0.02,bins=50");
        assertThat(all(run, "value"))
                .zipSatisfy(
                        points,
                        (value, point) -> assertThat(value)
                                .isCloseTo(
                                        Run.of("solve {}" + question, Path.of(ENGINE + ":upkeep=" + point))
                                                .number("value"),
                                        within(2e-6)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bins=200,upkeep=0.01/0.011 | bins=200,upkeep=0.011 | --discount 0.99
            bins=200,upkeep=0.01/0.011 | bins=200,upkeep=0.011 | --average
            bins=150/200               | bins=200              | --discount 0.99
            """)
    void theWarmStartSavesWork(String swept, String last, String criterion) {
        String words = "solve {} --minimize --explain --json " + criterion;
        assertThat(all(Run.of(words, Path.of(ENGINE + ":" + swept)), "work").getLast())
                .isLessThan(0.75 * Run.of(words, Path.of(ENGINE + ":" + last)).number("work"));
    }

    @Test
    void statesThatAreOnlyNumberedStartAfreshAtAnotherSize() {
        String question = " --discount 0.9 --explain --json";
        assertThat(all(Run.of("solve grid:size=8/12" + question), "work").getLast())
                .isEqualTo(Run.of("solve grid:size=12" + question).number("work"));
    }

    @Test
    void aFileIsCompiledOnceAndEvaluatedAtEachValue() throws IOException {
        System.clearProperty("stopping.loads");
        Path policy = Files.writeString(folder.resolve("policy.csv"), "phase,choice\nrunning,go\nstopped,\n");
        Run run = Run.of("evaluate {} --horizon 4 --policy {} --json", stopping("pay=1/2/3"), policy);
        assertThat(all(run, "value")).containsExactly(4.0, 8.0, 12.0);
        assertThat(System.clearProperty("stopping.loads")).isEqualTo("1");
    }

    @Test
    void anInfiniteValueIsNoStart() throws IOException {
        Run run = Run.of("solve {} --total", stopping("pay=1/-1"));
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).containsPattern("\n1 +Infinity.*\n-1 +0 .* stop +converged");
    }

    @Test
    void thePoliciesShareOneFile() throws IOException {
        Path file = folder.resolve("policies.csv");
        assertThat(Run.of("solve savings:wealth=10/20,incomes=2 --discount 0.9 --out {}", file)
                        .status())
                .isZero();
        assertThat(Files.readAllLines(file)).hasSize(61).startsWith("parameter_wealth,wealth,income,saving,value");
        assertThat(Files.readAllLines(file).get(21)).startsWith("20,0.01,");
    }

    @Test
    void budgetsAndReportsGetColumnsAndAnInfeasibleValueGetsARow() throws IOException {
        Path file = folder.resolve("policies.csv");
        Run run = Run.of(
                "solve {} --discount 0.9 --budget steps=2 --report steps --out {}",
                stopping("chance=0.1/1,pay=-1/1"),
                file);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(2).contains("at chance=0.1,pay=-1, ", "at chance=0.1,pay=1, ");
        assertThat(run.out())
                .containsPattern("uses steps +price of steps +earns steps +status\n0.1 +-1 +infeasible\n")
                .containsPattern("\n1 +1 +1\\.11111.* go \\(likeliest\\) +2 +1\\.11111 .* converged");
        assertThat(Files.readAllLines(file)).hasSize(6).startsWith("chance,pay,phase,choice,probability,value");
        assertThat(Files.readAllLines(file).get(1)).startsWith("1,-1,running,stop,1.0,");
    }

    @Test
    void aBadValueIsNamedBeforeAnySolve() throws IOException {
        for (String bad : List.of("chance=1/x", "chance=1/2")) {
            Run run = Run.of("solve {} --discount 0.9", stopping(bad));
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.out()).isEmpty();
            assertThat(run.err()).hasLineCount(1).startsWith("bellvec: at " + bad.replace("1/", "") + ", ");
        }
    }

    @Test
    void aLaterFailureKeepsWhatWasSolved() throws IOException {
        Path file = Files.writeString(folder.resolve("policy.csv"), "finished");
        Run run = Run.of("solve {} --horizon 1 --json --out {}", stopping("root=4/-1/9"), file);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("at root=-1, ", "2 models left");
        assertThat(all(run, "value")).containsExactly(2.0);
        assertThat(run.text("converged")).isEqualTo("false");
        assertThat(file).hasContent("finished");
        assertThat(folder.resolve("policy.interrupted.csv")).content().contains("4,1,running,go,2.0");
    }

    @Test
    void anInterruptedSweepStopsAndWritesApart() throws IOException {
        Path file = Files.writeString(folder.resolve("policy.csv"), "finished");
        Exchange interrupting = new Exchange((task, _) -> {
            if (task.startsWith("Solving")) {
                Thread.currentThread().interrupt();
            }
        });
        StringWriter out = new StringWriter();
        String[] words = {"solve", "grid:size=40/41", "--discount", "0.999", "--out", file.toString()};
        int status = Main.run(new PrintWriter(out), new PrintWriter(new StringWriter()), interrupting, words);
        Thread.interrupted();
        assertThat(status).isEqualTo(130);
        assertThat(out.toString()).containsPattern("\n40 .* interrupted\nThe policies");
        assertThat(file).hasContent("finished");
        assertThat(folder.resolve("policy.interrupted.csv")).content().startsWith("size,state,action,value\n40,");
    }

    @Test
    void anUnprovenOneIsNamed() {
        Run run = Run.of("solve riverswim:states=6/7 --discount 0.99 --max-iterations 1");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("at states=6, the tolerance", "at states=7, the tolerance");
    }

    @Test
    void realPathsAreNoSweeps() throws IOException {
        Path odd = Files.createDirectory(folder.resolve("a.java:b=1"));
        Path table = Files.copy(Run.CHECKOUT.resolve("examples/kiln.csv"), odd.resolve("2.csv"));
        assertThat(Run.of("solve {} --discount 0.9 --json", table).number("value"))
                .isPositive();
        Path problem = Files.writeString(odd.resolve("Stopping.java"), STOPPING);
        assertThat(all(Run.of("solve {} --horizon 1 --json", Path.of(problem + ":pay=2")), "value"))
                .containsExactly(2.0);
        assertThat(all(Run.of("solve {} --horizon 1 --json", Path.of(problem + ":pay=2/3")), "value"))
                .containsExactly(2.0, 3.0);
    }

    @Test
    void compareTakesTheSweepOfAFile() throws IOException {
        Run run = Run.of(
                "compare {} --agent psrl --horizon 2 --episodes 2 --seeds 2 --out {}",
                stopping("pay=1/2"),
                folder.resolve("study"));
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("pay=1", "pay=2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            info forest:states=3/4 | is a sweep
            info Fleet.java:setup=20/40 | is a sweep
            simulate Fleet.java:setup=20/40 --discount 0.9 --policy {} | is a sweep
            verify forest:states=3/4 --discount 0.9 --values {} | is a sweep
            convert forest:states=3/4 {} | is a sweep
            solve Fleet.java:setup=20/40 --discount 0.9 | Fleet.java: there is no such file
            solve forest:states=3/4 --discount 0.8/0.9 | one discount
            solve forest:states=3/4 --discount 0.9 --q-out {} | --q-out takes one model
            solve forest:states=3/4 --discount 0.9 --checkpoint {} | --checkpoint takes one model
            solve forest:states=3/4 --discount 0.9 --master local | --master takes one model
            solve forest:states=3/ --discount 0.9 | 'states' must be a whole number
            """)
    void refusesInOneLine(String words, String message) {
        Run run = Run.of(words, folder.resolve("file.csv"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains(message);
    }

    @Test
    void tooManyCombinationsAreRefused() {
        String values = "2" + "/2".repeat(100);
        assertThat(Run.of("solve savings:wealth=" + values + ",incomes=" + values + " --discount 0.9")
                        .err())
                .contains("at most 10,000 combinations");
    }
}
