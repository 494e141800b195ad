package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class RulesOfThumbTest {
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
    void anUnknownNameIsToldTheKnownOnes() {
        assertThat(Run.of("evaluate " + FLEET + "--policy today").err()).contains("no policy 'today'. It has worn");
    }
}
