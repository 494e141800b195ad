package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Several rewards and continuous time, from the command line. */
class NamedRewardsCommandsTest {
    private static final Path SERVER = Run.CHECKOUT.resolve("examples/server.csv");

    @TempDir
    Path folder;

    /** Fast earns more, and wears 3 a step. */
    private Path mill() throws IOException {
        return Files.writeString(
                folder.resolve("mill.csv"),
                "state,action,next_state,probability,reward,wear\na,fast,a,1,2,3\na,slow,a,1,1,0.5\n");
    }

    private static void assertEarns(Run run, String name, double expected) {
        assertThat(run.status()).as(run.err()).isZero();
        Matcher found = Pattern.compile("\"name\":\"" + name + "\",\"value\":([^,]+),\"errorBound\":([^,]+),")
                .matcher(run.out());
        assertThat(found.find()).as(run.out()).isTrue();
        assertThat(Double.parseDouble(found.group(2))).isLessThanOrEqualTo(1e-6);
        assertThat(Double.parseDouble(found.group(1)))
                .isCloseTo(expected, within(Double.parseDouble(found.group(2)) + 1e-9));
    }

    @Test
    void aSolveReportsTheOtherRewards() throws IOException {
        assertEarns(Run.of("solve {} --discount 0.5 --report all --json", mill()), "wear", 6);
        assertEarns(Run.of("solve {} --average --rewards wear --minimize --report reward --json", mill()), "reward", 1);
        Path end = Files.writeString(folder.resolve("end.csv"), "state,value\na,100\n");
        Run finite = Run.of("solve {} --horizon 4 --terminal-values {} --report wear,steps --json", mill(), end);
        assertThat(finite.number("value")).isEqualTo(108);
        assertEarns(finite, "wear", 12);
        assertEarns(finite, "steps", 4);
    }

    @Test
    void infoListsThemAfterConvert() throws IOException {
        Path file = folder.resolve("mill.bvec");
        assertThat(Run.of("convert {} {}", mill(), file).status()).isZero();
        assertThat(Run.of("info {}", file).out()).contains("wear: from 0.5 to 3");
        assertThat(Run.of("info {} --json", file).out()).contains("\"rewardNames\":[\"reward\",\"wear\"]");
    }

    @Test
    void anExportWithoutRewardsSaysWhatToDo() throws IOException {
        Path file = Files.writeString(folder.resolve("m.tra"), "2 2\n0 0 0.75\n0 1 0.25\n");
        Run run = Run.of("solve {} --total", file);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(".srew", "--rewards steps").hasLineCount(1);
        assertThat(Run.of("solve {} --total --rewards steps --json", file).number("value"))
                .isCloseTo(4, within(1e-6));
        assertThat(Run.of("solve forest:states=3 --discount 0.5 --rewards steps --json")
                        .number("value"))
                .isCloseTo(2, within(1e-6));
    }

    /** A birth and death chain: under slow at one job and fast at two, the shares of time are as 1, 3/2 and 9/10. */
    @Test
    void theManualsServer() {
        Run run = Run.of("solve {} --average --minimize --report lost --json", SERVER);
        assertThat(run.number("value")).isCloseTo((1.5 * 1 + 0.9 * (12 + 3 * 4)) / 3.4, within(1e-9));
        assertEarns(run, "lost", 3 * 0.9 / 3.4);
        assertEarns(Run.of("solve {} --discount-rate 0.25 --minimize --report steps --json", SERVER), "steps", 4);
        assertEarns(
                Run.of("solve {} --average --minimize --budget lost=0.7 --report lost --json", SERVER), "lost", 0.7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            solve {} --discount 0.9 --minimize                   | no steps for --discount
            solve {} --reach 2 --horizon 3                       | no steps for --horizon
            solve {} --discount-rate 0 --minimize                | discount rate must be
            solve {} --discount-rate 1 --average                 | one criterion
            solve {} --reach 2 --robust --l1-radius 0.1          | continuous time
            solve {} --reach 2 --report lost                     | --report does not work with --reach
            solve {} --average --minimize --report fuel          | no rewards 'fuel'
            learn {} --agent ucbvi --horizon 2 --episodes 2 --minimize | continuous time
            solve riverswim --discount-rate 1                    | riverswim has steps
            """)
    void whatHasNoMeaningIsRefusedInOneLine(String command, String cause) {
        Run run = Run.of(command, SERVER);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(cause).hasLineCount(1);
    }
}
