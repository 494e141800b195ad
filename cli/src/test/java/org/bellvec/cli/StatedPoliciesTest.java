package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatedPoliciesTest {
    private static final String FLEET = "fleet:machines=3 --discount 0.98 --minimize ";

    @Test
    void aStatedPolicyIsEvaluatedBesideTheOptimum() {
        Run run = Run.of("evaluate " + FLEET + "--policy worn --json");
        assertThat(run.number("optimum")).isCloseTo(214.892269247, within(1e-6));
        assertThat(run.number("startLoss"))
                .isCloseTo(run.number("value") - 214.892269247, within(1e-6))
                .isGreaterThan(1);
    }

    @Test
    void aStatedPolicyIsSimulatedBesideTheOptimum() {
        Run run = Run.of("simulate ward:beds=12 --average --duration 2000 --episodes 100 --policy open --json");
        assertThat(run.number("optimumMean"))
                .isCloseTo(5.25467165652, within(0.1))
                .isLessThan(run.number("mean"));
    }

    @Test
    void noOptimumIsShownForAnotherQuestion() {
        String ward = "simulate ward:beds=4 --episodes 50 --policy open --json --duration 3 ";
        assertThat(Run.of(ward + "--reach (0,0,4)").out()).contains("mean").doesNotContain("optimumMean");
        assertThat(Run.of(ward + "--average --rewards full").out())
                .contains("mean")
                .doesNotContain("optimumMean");
    }

    @Test
    void anUnknownNameIsToldTheKnownOnes() {
        assertThat(Run.of("evaluate " + FLEET + "--policy today").err()).contains("no policy 'today'. It has worn");
    }

    @Test
    void filesAndPlotsLeaveImpossibleStatesOut(@TempDir Path folder) throws IOException {
        Path policy = folder.resolve("policy.csv");
        String ward = "ward:beds=4 --average --minimize --json ";
        Run solved = Run.of("solve " + ward + "--out {} --plot {}", policy, folder.resolve("policy.png"));
        assertThat(Files.readAllLines(policy)).hasSize(1 + 35);
        assertThat(Run.of("evaluate " + ward + "--policy {}", policy).number("value"))
                .isCloseTo(solved.number("value"), within(1e-6));
        Files.writeString(policy, "4,1,0,admit,admit,0,0\n", StandardOpenOption.APPEND);
        assertThat(Run.of("evaluate " + ward + "--policy {}", policy).err()).contains("not possible");
    }
}
