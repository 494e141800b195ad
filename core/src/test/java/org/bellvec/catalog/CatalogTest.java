package org.bellvec.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    @Test
    void everyExampleBuildsTheSameModelTwice() {
        for (ModelProvider provider : Catalog.providers()) {
            boolean hasRates = Catalog.create(provider.example()).uniformRate().isPresent();
            Criterion criterion = (hasRates ? Criterion.discountedAtRate(1) : Criterion.finiteHorizon(12)).minimized();
            assertThat(Planner.solve(Catalog.create(provider.example()), criterion)
                            .values())
                    .isEqualTo(Planner.solve(Catalog.create(provider.example()), criterion)
                            .values());
        }
    }

    @ParameterizedTest
    @CsvSource({"50, 3", "50, 12", "50, 30", "50, 50"})
    void garnetRowsHaveDistinctSuccessors(int states, int branching) {
        Model model = Catalog.create("Garnet: States=" + states + ", actions=3, branching=" + branching);
        assertThat(model.summary().transitions()).isEqualTo(3L * states * branching);
    }

    @Test
    void secretActionsComeFromTheSeed() {
        for (String family : List.of("lock:length=12", "deepsea:size=12")) {
            Set<List<Integer>> secrets = new HashSet<>();
            for (int seed = 1; seed <= 5; seed++) {
                Solution solution =
                        Planner.solve(Catalog.create(family + ",seed=" + seed), Criterion.finiteHorizon(12));
                int stride = family.startsWith("lock") ? 1 : 13;
                secrets.add(IntStream.range(0, 12)
                        .mapToObj(step -> solution.policy().action(step, stride * step))
                        .toList());
            }
            assertThat(secrets).hasSize(5);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maze                 | There are: forest, grid
            grid                 | size=
            grid:side=3          | Its keys are: size
            grid:size=2.5        | whole number
            grid:size=0          | from 1 to
            grid:size=3,size=4   | twice
            grid:16              | key=value
            grid:size=50000      | limit is
            garnet:states=3,actions=1,branching=4 | branching
            """)
    void mistakesAreNamed(String description, String hint) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Catalog.create(description))
                .withMessageContaining(hint);
    }
}
