package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExplainTest {
    @Test
    void itNamesWhatRanAndWhatThatCost() {
        Run text = Run.of("solve riverswim --horizon 7 --explain");
        assertThat(text.out()).containsPattern("\\d%  backward induction, 7 runs");
        Run json = Run.of("solve riverswim --horizon 7 --explain --json");
        assertThat(json.number("work")).isGreaterThan(7 * 22);
        assertThat(json.out()).contains("{\"name\":\"backward induction\",\"runs\":7,\"cost\":");
    }

    @Test
    void eachDiscountHasItsOwnLines() {
        assertThat(Run.of("solve riverswim --discount 0.5/0.9 --explain").out()).contains("Work at 0.5", "Work at 0.9");
    }

    @Test
    void itIsSilentUnlessAsked() {
        assertThat(Run.of("solve riverswim --discount 0.9").out()).doesNotContain("Work");
    }
}
