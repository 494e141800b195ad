package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundCommandTest {
    @Test
    void itGivesWhicheverOfTheThreeIsMissing() {
        assertThat(Run.of("bound hoeffding --epsilon 0.01 --delta 0.05 --json").text("samples"))
                .isEqualTo("18445");
        assertThat(Run.of("bound Hoeffding -n 200 --epsilon 0.1 --one-sided --json")
                        .number("delta"))
                .isCloseTo(Math.exp(-4), within(1e-15));
        assertThat(Run.of("bound sub-gaussian --sigma 2 -n 50 --delta 0.1 --json")
                        .number("epsilon"))
                .isCloseTo(2 * Math.sqrt(Math.log(20) / 25), within(1e-14));
        assertThat(Run.of("bound samples-to-regret --constant 8 --exponent 2 --episodes 1000 --json")
                        .number("regret"))
                .isCloseTo(400, within(1e-9));
    }

    @Test
    void onlyTheBoundsThatApplyStandSideBySide() {
        assertThat(Run.of("bound --epsilon 0.01 --delta 0.05 --mean 0.1").out())
                .contains("none is enough", "chernoff", "18,445")
                .doesNotContain("finite-class");
        assertThat(Run.of("bound --epsilon 0.01 --delta 0.05 --sigma 1").out())
                .contains("sub-gaussian")
                .doesNotContain("hoeffding");
        assertThat(Run.of("bound --epsilon 0.01 --delta 0.05 --points 9").out())
                .contains("grid-cover", "total-variation")
                .doesNotContain("hoeffding");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hoeffding --epsilon 0.1            | two of
            markov --epsilon 0.1 --delta 0.1   | --mean
            mcdiarmid --epsilon 0.1 -n 3       | bernstein
            all --epsilon 0.1 --delta 5        | delta
            regret-to-samples --epsilon 0.1    | --constant
            """)
    void mistakesGetStatus2AndOneLine(String words, String hint) {
        Run run = Run.of("bound " + words);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(hint).hasLineCount(1);
    }
}
