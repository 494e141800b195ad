package org.bellvec.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.common.Parameters;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PossibleStatesTest {
    /** Tokens in bins. A step may add one to a chosen bin, and the last bin then empties with a chance of a half. */
    private static Model bins(int count, int tokens, int allowedTotal) {
        StructuredProblem problem = builder -> {
            List<Variable> bins = new ArrayList<>();
            IntStream.range(0, count).forEach(bin -> bins.add(builder.state("bin" + bin, Points.range(0, tokens))));
            Variable pick = builder.action("pick", Points.range(-1, count - 1));
            Variable kept = builder.shock("kept", Distribution.uniform(Points.range(0, 1)));
            Formula total = at -> bins.stream().mapToDouble(at::get).sum();
            builder.possible(at -> total.of(at) <= tokens);
            builder.allow(at -> at.get(pick) < 0 || total.of(at) < allowedTotal);
            for (int bin = 0; bin < count; bin++) {
                int own = bin;
                Formula filled = at -> Math.min(tokens, at.get(bins.get(own)) + (at.get(pick) == own ? 1 : 0));
                builder.next(bins.get(own), own + 1 < count ? filled : at -> filled.of(at) * at.get(kept));
            }
            builder.reward(bins.getFirst());
        };
        return problem.toModel(Parameters.parse("bins"), ModelOptions.defaults().withMemoryLimit(5_000_000));
    }

    @ParameterizedTest
    @CsvSource({"2, 10", "11, 364"})
    void impossibleStatesTakeNoNumberAndNoMemory(int count, int states) {
        try (Model model = bins(count, 3, 3)) {
            assertThat(model.states()).isEqualTo(states);
            assertThat(Planner.solve(model, Criterion.discounted(0.5)).value())
                    .isCloseTo(0.5 + 0.25 * 2 + 0.25 * 3, within(1e-6));
        }
    }

    @ParameterizedTest
    @CsvSource({"2", "11"})
    void anActionThatLeadsToOneIsRefused(int count) {
        assertThatThrownBy(() -> bins(count, 3, 4))
                .isInstanceOf(InvalidModelException.class)
                .hasMessageContainingAll("(bin0=3, bin1=0", "leads to (bin0=3, bin1=1", "not possible");
    }

    @Test
    void theStartMustBePossible() {
        StructuredProblem problem = builder -> {
            Variable level = builder.state("level", Points.range(0, 9));
            builder.action("wait", Points.range(0, 0));
            builder.next(level, level);
            builder.possible(at -> at.get(level) % 2 == 1);
            builder.start(level, builder.number("start", 5));
        };
        assertThat(problem.toModel().start().stateAt(0)).isEqualTo(2);
        assertThatThrownBy(() -> problem.toModel(Parameters.parse("odd:start=4"), ModelOptions.defaults()))
                .hasMessageContaining("The start (level=4) is not possible");
    }
}
