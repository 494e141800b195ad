package org.bellvec.builder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Outcome;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.testing.Bounded;
import org.bellvec.testing.Oracle;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SharedRowBuilderTest {
    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    /** Rewards are multiples of 1/4, so their sums in the table are exact. */
    @ParameterizedTest
    @MethodSource("seeds")
    void everyPlannerAgreesWithTheSameRowsWrittenOut(int seed) {
        Random random = new Random(31L * seed + 1000);
        int states = 1 + random.nextInt(40);
        int rowCount = 1 + random.nextInt(seed % 2 == 0 ? 5 : 90);
        double offset = seed % 4 == 1 ? 1e6 : 0;
        SharedRowBuilder builder = SharedRowBuilder.of(states, 4, rowCount);
        List<List<Table.Outcome>> rows = new ArrayList<>();
        for (int row = 0; row < rowCount; row++) {
            rows.add(new ArrayList<>());
            int length = 1 << random.nextInt(7);
            for (int i = 0; i < length; i++) {
                var outcome = new Table.Outcome(
                        random.nextInt(states),
                        1.0 / length,
                        offset + random.nextInt(9) / 4.0,
                        seed % 3 == 0 && random.nextInt(9) == 0);
                rows.get(row).add(outcome);
                if (outcome.done()) {
                    builder.ending(row, outcome.next(), outcome.probability(), outcome.reward());
                } else {
                    builder.transition(row, outcome.next(), outcome.probability(), outcome.reward());
                }
            }
        }
        Table table = new Table(states, 4, 0);
        for (int state = 0; state < states; state++) {
            for (int action = 0; action < 4; action++) {
                if (state == 0 || random.nextInt(3) > 0) {
                    int row = random.nextInt(rowCount);
                    double reward = -offset / 2 - random.nextInt(9) / 4.0;
                    builder.choice(state, action, row, reward);
                    for (Table.Outcome each : rows.get(row)) {
                        table.add(
                                0,
                                state,
                                action,
                                new Table.Outcome(
                                        each.next(), each.probability(), each.reward() + reward, each.done()));
                    }
                }
            }
        }
        Model model = builder.build();
        Bounded.assertPlannersAgree(model, table, seed);
        Bounded.assertPlannersAgree(ModelBuilder.copyOf(model, ModelOptions.defaults()), table, seed);
    }

    @Test
    void transitionsPastTwoToThe31AreCountedAndSolved() {
        int states = 70_000;
        SharedRowBuilder builder = SharedRowBuilder.of(states, 1, 1);
        for (int state = 0; state < states; state++) {
            builder.transition(0, state, 1.0 / states, 0).choice(state, 0, 0, state % 2);
        }
        Model model = builder.build();
        assertThat(model.summary().transitions()).isEqualTo(4_900_000_000L);
        assertThat(model.summary().bytes()).isLessThan(3_000_000);
        assertThat(Planner.solve(model, Criterion.discounted(0.9)).value(1)).isCloseTo(1 + 0.9 * 5, within(1e-6));
        assertThat(Planner.solve(model, Criterion.average()).value()).isCloseTo(0.5, within(1e-6));
        assertThatThrownBy(() -> Planner.solve(model, Criterion.total()))
                .isInstanceOfAny(IllegalArgumentException.class, MemoryLimitException.class);
    }

    @Test
    void inventoryGivesTheSameBitsOnAnyThreadsAndKernels() {
        Model model = Catalog.create("inventory:states=6000,orders=40,demands=30");
        Criterion criterion = Criterion.discounted(0.95);
        Solution one = Planner.solve(
                model, criterion, SolveOptions.defaults().withThreads(1).withKernels(Kernels.SCALAR));
        assertThat(one.converged()).isTrue();
        assertThat(Planner.solve(model, criterion, SolveOptions.defaults().withThreads(3))
                        .values())
                .isEqualTo(one.values());
    }

    @Test
    void inventoryMatchesItsDefinition() {
        Table table = new Table(12, 5, 0);
        for (int stock = 0; stock < 12; stock++) {
            for (int order = 0; order < 5 && stock + order < 12; order++) {
                for (int demand = 0; demand < 4; demand++) {
                    int sold = Math.min(demand, stock + order);
                    int left = stock + order - sold;
                    double reward = 4.0 * sold - 0.05 * left - (order == 0 ? 0 : 20 + 2 * order);
                    table.add(0, stock, order, new Table.Outcome(left, 0.25, reward, false));
                }
            }
        }
        double[] exact = Arrays.stream(new Oracle(table, 0.9, false).discountedOptimum())
                .mapToDouble(Number::doubleValue)
                .toArray();
        assertThat(Planner.solve(Catalog.create("inventory:states=12,orders=5,demands=4"), Criterion.discounted(0.9))
                        .values())
                .containsExactly(exact, within(1e-6));
    }

    @Test
    void samplesAddBothRewards() {
        Model model = SharedRowBuilder.of(2, 1, 1)
                .ending(0, 1, 1, 3)
                .choice(0, 0, 0, 4)
                .build();
        Outcome outcome = new Outcome();
        model.sample(0, 0, 0, new Random(1), outcome);
        assertThat(List.<Object>of(outcome.next(), outcome.reward(), outcome.done()))
                .containsExactly(1, 7.0, true);
    }

    @Test
    void faultsAreNamed() {
        assertThatThrownBy(() ->
                        SharedRowBuilder.of(2, 1, 2).transition(0, 0, 1, 0).build())
                .hasMessage("Shared row 1: it has no outcomes");
        assertThatThrownBy(() ->
                        SharedRowBuilder.of(2, 1, 1).transition(0, 0, 0.5, 0).build())
                .hasMessageContaining("Shared row 0: the probabilities sum to 0.5");
        assertThatThrownBy(() -> SharedRowBuilder.of(2, 1, 1)
                        .transition(0, 0, 1, 0)
                        .choice(1, 0, 0, 0)
                        .choice(1, 0, 0, 0)
                        .build())
                .hasMessage("State '1', action '0': it was given more than one row");
        assertThatThrownBy(() -> SharedRowBuilder.of(2, 1, 1).choice(1, 0, 0, 0).choice(0, 0, 0, 0))
                .hasMessageContaining("ascending");
        assertThatThrownBy(() -> SharedRowBuilder.of(2, 1, 1).choice(1, 0, 1, 0))
                .hasMessageContaining("not from 0 to 0");
    }
}
