package org.bellvec.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.junit.jupiter.api.Test;

class NamedRewardsTest {
    /** State 0 stays with probability 3/4, and state 1 is terminal. */
    private static Model coin() {
        return ModelBuilder.of(2, 1)
                .transition(0, 0, 0, 0.75, 2)
                .transition(0, 0, 1, 0.25, 2)
                .build()
                .withRewardName("profit")
                .withNamedRewards("wear", (_, _, _, next) -> next == 0 ? 1 : 10);
    }

    private static double total(Model model) {
        return Planner.solve(model, Criterion.total()).value();
    }

    @Test
    void eachNameHasItsOwnValue() {
        try (Model model = coin()) {
            assertThat(model.rewardNames()).containsExactly("profit", "wear");
            assertThat(total(model)).isCloseTo(8, within(1e-6));
            assertThat(total(model.withRewards("wear"))).isCloseTo(13, within(1e-6));
            assertThat(total(model.withRewards("steps"))).isCloseTo(4, within(1e-6));
            assertThat(total(model.withRewards("Wear").withRewards("profit"))).isCloseTo(8, within(1e-6));
            assertThat(model.withRewards("wear").rewardName()).contains("wear");
        }
    }

    @Test
    void aViewSamplesAndSummarisesItsOwnRewards() {
        try (Model wear = coin().withRewards("wear")) {
            assertThat(wear.reward(0, 0, 0)).isEqualTo(3.25);
            assertThat(wear.rewardRange().highest()).isEqualTo(10);
            Outcome outcome = new Outcome();
            SplittableRandom random = new SplittableRandom(1);
            for (int i = 0; i < 50; i++) {
                wear.sample(0, 0, 0, random, outcome);
                assertThat(outcome.reward()).isEqualTo(outcome.next() == 0 ? 1 : 10);
            }
        }
    }

    @Test
    void namesAndTheStartSurviveEachOther() {
        try (Model model = coin().withStart(StartDistribution.at(1))) {
            assertThat(model.rewardNames()).containsExactly("profit", "wear");
            assertThat(total(model.withRewards("wear"))).isZero();
        }
    }

    @Test
    void refusesUnknownAndRepeatedNames() {
        try (Model model = coin()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> model.withRewards("fuel"))
                    .withMessage("The model has no rewards 'fuel'. It has profit, wear, steps");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> model.withNamedRewards("wear", (_, _, _, _) -> 0))
                    .withMessageContaining("already");
        }
    }
}
