package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import org.bellvec.backup.OperatorSource;
import org.bellvec.builder.IntervalModelBuilder;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.model.Model;
import org.bellvec.structured.Distribution;
import org.bellvec.structured.Points;
import org.bellvec.structured.StructuredProblem;
import org.bellvec.structured.Variable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** 70,000 outcomes of 0.00001 lead to state 1. Added plainly, they come to 0.6999999999998346. */
class RepeatsTest {
    private static final int REPEATS = 70_000;
    private static final double EACH = 0.00001;
    private static final BitSet WIN = BitSet.valueOf(new long[] {0b010});

    /** State 1 may pay once more, on its way to state 2. */
    private static Model table(int rewards, double prize) {
        ModelBuilder builder = ModelBuilder.of(3, 1).transition(0, 0, 2, 0.3).transition(1, 0, 2, 1, prize);
        for (int i = 0; i < REPEATS; i++) {
            builder.transition(0, 0, 1, EACH, i % rewards);
        }
        return builder.build();
    }

    private static Model structured() {
        double[] chances = new double[REPEATS + 1];
        Arrays.fill(chances, EACH);
        chances[REPEATS] = 0.3;
        StructuredProblem stated = problem -> {
            Variable place = problem.state("place", Points.range(0, 2));
            problem.action("go", Points.range(0, 0));
            Variable draw = problem.shock("draw", Distribution.of(Points.range(0, REPEATS), chances));
            problem.terminal(at -> at.whole(place) > 0);
            problem.next(place, at -> at.whole(draw) < REPEATS ? 1 : 2);
        };
        return stated.toModel();
    }

    private static Model paidInParts() {
        ModelBuilder builder = ModelBuilder.of(2, 1).transition(0, 0, 1, 1);
        for (int i = 0; i < REPEATS; i++) {
            builder.actionReward(0, 0, EACH).stateReward(0, EACH);
        }
        return builder.build();
    }

    private static void assertProven(Model model, Criterion criterion, String exact) {
        try (model) {
            Solution solution = Planner.solve(model, criterion);
            assertThat(solution.converged()).isTrue();
            assertThat(new BigDecimal(solution.value())
                            .subtract(new BigDecimal(exact))
                            .abs())
                    .isLessThanOrEqualTo(new BigDecimal(solution.errorBound()));
        }
    }

    /** Outcomes that pay differently are kept apart, and the others are merged. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theBoundOfAProbabilityHolds(int rewards) {
        assertProven(table(rewards, 0), Criterion.reach(WIN), "0.7");
    }

    @Test
    void aLargeTotalMeetsItsTolerance() {
        try (Model model = table(1, 1e7)) {
            Solution solution = Planner.solve(
                    model, Criterion.total(), SolveOptions.defaults().withTolerance(1e-6));
            assertThat(Math.abs(solution.value() - 7e6)).isLessThanOrEqualTo(solution.errorBound());
            assertThat(solution.errorBound()).isLessThanOrEqualTo(1e-6);
        }
    }

    @Test
    void ratesAddUp() {
        RateModelBuilder builder = RateModelBuilder.of(3, 1).transition(0, 0, 2, 0.3, 0);
        for (int i = 0; i < REPEATS; i++) {
            builder.transition(0, 0, 1, EACH, 0);
        }
        assertProven(builder.build(), Criterion.reach(WIN), "0.7");
    }

    @Test
    void intervalsAddUp() {
        IntervalModelBuilder builder = IntervalModelBuilder.of(3, 1).transition(0, 0, 2, 0.2, 0.4, 0);
        for (int i = 0; i < REPEATS; i++) {
            builder.transition(0, 0, 1, EACH, 2 * EACH, 0);
        }
        assertProven(builder.build(), Criterion.reach(WIN).robust(), "0.7");
    }

    @Test
    void theOutcomesOfAShockAddUp() {
        assertProven(structured(), Criterion.reach(WIN), "0.7");
    }

    @Test
    void rewardsAddUp() {
        assertProven(paidInParts(), Criterion.total(), "1.4");
    }

    /** A checkpoint resumes only if its model's fingerprint is unchanged. These are those of release 0.2.0. */
    @Test
    void fingerprintsStay() {
        assertThat(fingerprint(table(1, 0))).isEqualTo(1828018096406286412L);
        assertThat(fingerprint(table(2, 5))).isEqualTo(8047382771146734782L);
        assertThat(fingerprint(structured())).isEqualTo(3711538715709376427L);
        assertThat(fingerprint(paidInParts())).isEqualTo(-5936709797169255811L);
    }

    private static long fingerprint(Model model) {
        try (model) {
            return model.unwrap(OperatorSource.class).orElseThrow().operator(0).fingerprint();
        }
    }
}
