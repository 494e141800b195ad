package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.bellvec.cli.plot.Plot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProblemCommandsTest {
    private static final String SAVINGS = "savings:wealth=30,incomes=4 --discount 0.98 --json";
    private static final Path ENGINE = Run.CHECKOUT.resolve("examples/Engine.java");

    @TempDir
    Path folder;

    private Path changed(Path source, String from, String to) throws IOException {
        assertThat(source).content().contains(from);
        return Files.writeString(
                folder.resolve("My problem.java"),
                "\uFEFF" + Files.readString(source).replace(from, to));
    }

    @Test
    void aChangedCopyOfABuiltInRunsWithItsParameters() throws IOException {
        Path source = Run.CHECKOUT.resolve("core/src/main/java/org/bellvec/catalog/Savings.java");
        Path file = changed(source, "-1 /", "-2 /");
        Run run = Run.of("solve {} --discount 0.98 --json", Path.of(file + ":wealth=30,incomes=4"));
        assertThat(run.number("value")).isCloseTo(2 * -68.5539603007, within(1e-6));
        assertThat(Run.of("info {}", Path.of(file + ":welth=3")).err()).contains("welth", "wealth, incomes");
    }

    @Test
    void mistakesInAFileGetOneLineThatSaysWhere() throws IOException {
        String[][] mistakes = {
            {"problem.cost(", "problem.costs(", "problem.java:\\d+: cannot find symbol"},
            {"range(0, 2)", "range(0, 3)", "problem.java:\\d+: There are 3 probabilities for 4 points"},
            {
                "\"replace\") ? 10",
                "\"renew\") ? 10",
                "State .mileage=0., action .choice=keep.: .*'renew'.*problem.java:\\d+"
            }
        };
        for (String[] mistake : mistakes) {
            Run run = Run.of("solve {} --discount 0.9 --minimize", changed(ENGINE, mistake[0], mistake[1]));
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).hasLineCount(1).containsPattern(mistake[2]);
        }
    }

    @Test
    void aPolicyHasAColumnForEachPartAndReadsBackAsASpreadsheetSavesIt() throws IOException {
        Path policy = folder.resolve("policy.csv");
        Run solved = Run.of("solve " + SAVINGS + " --out {}", policy);
        assertThat(Files.readString(policy)).startsWith("wealth,income,saving,value\n0.01,0.5024560017,0.01,-68.55396");
        Files.writeString(
                policy,
                Files.readString(policy)
                        .replaceAll("(\\.\\d{7})\\d+", "$1")
                        .replace(',', ';')
                        .replace('.', ',')
                        .replace("wealth", "Wealth"));
        assertThat(Run.of("evaluate " + SAVINGS + " --policy {}", policy).number("value"))
                .isCloseTo(solved.number("value"), within(2e-6));
        assertThat(Run.of("solve " + SAVINGS + " --warm-start {}", policy).number("iterations"))
                .isLessThan(solved.number("iterations"));
        assertThat(Run.of("solve " + SAVINGS + " --start income=0.502456,wealth=5")
                        .text("start"))
                .isEqualTo("(5,0.5024560017)");
    }

    @Test
    void otherCommandsAndCriteriaAgreeWithTheExportedTable() {
        Path table = folder.resolve("model.csv");
        assertThat(Run.of("convert perishable:life=2 {}", table).status()).isZero();
        for (String criterion :
                new String[] {"--average", "--horizon 6", "--reach (3,3) --horizon 4", "--total --until (0,2)"}) {
            String flags = " --minimize --json --start (0,0) " + criterion;
            assertThat(Run.of("solve perishable:life=2" + flags).number("value"))
                    .isCloseTo(Run.of("solve {}" + flags, table).number("value"), within(2e-6));
        }
        Run learned = Run.of("learn perishable:life=1 --agent psrl --horizon 2 --episodes 2000 --minimize --json");
        assertThat(learned.number("finalPolicyValue")).isCloseTo(learned.number("optimalValue"), within(1.0));
    }

    @Test
    void plotsHaveAPanelForTheValueAndForThePolicy() throws IOException {
        Path plot = folder.resolve("plot.png");
        for (String over : new String[] {"age1", "age2,age0"}) {
            Run run = Run.of("solve perishable:life=3 --horizon 3 --minimize --plot {} --plot-over " + over, plot);
            assertThat(run.status()).as(run.err()).isZero();
            assertThat(ImageIO.read(plot.toFile()).getHeight()).isEqualTo(2 * Plot.HEIGHT);
        }
        assertThat(Run.of("solve " + SAVINGS + " --plot {} --plot-over age", plot)
                        .err())
                .contains("wealth, income");
    }
}
