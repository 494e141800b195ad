package org.bellvec.builder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;

class ModelBuilderTest {
    @Test
    void everyRowReadsBackAsItWasGiven() {
        for (int seed = 0; seed < 100; seed++) {
            Table table = Table.random(seed, 120, 4, 0);
            Model model = table.toModel();
            for (int state = 0; state < table.states; state++) {
                assertThat(model.actionCount(0, state))
                        .isEqualTo(table.rows(0, state).size());
                for (int action : table.rows(0, state).keySet()) {
                    Map<List<?>, Double> left = new HashMap<>();
                    for (Table.Outcome given : table.rows(0, state).get(action)) {
                        left.merge(
                                List.of(given.next(), given.reward(), given.done()), given.probability(), Double::sum);
                    }
                    model.forEachTransition(
                            0,
                            state,
                            action,
                            (next, p, reward, done) -> left.merge(List.of(next, reward, done), -p, Double::sum));
                    assertThat(left.values()).allMatch(rest -> Math.abs(rest) < 1e-15);
                }
            }
        }
    }

    @Test
    void theThreeRewardShapesAdd() {
        Model model = ModelBuilder.of(2, 2)
                .stateReward(0, 100)
                .actionReward(0, 1, 10)
                .transition(0, 1, 0, 0.5, 2)
                .transition(0, 1, 1, 0.5)
                .transition(0, 0, 1, 1)
                .build();
        assertThat(model.reward(0, 0, 0)).isEqualTo(100);
        assertThat(model.reward(0, 0, 1)).isEqualTo(111);
    }

    @Test
    void longAndFloat32RowsAreAcceptedAndOnlyTheLatterRescaled() {
        double[] weights = new Random(1).doubles(1000).toArray();
        double total = Arrays.stream(weights).sum();
        ModelBuilder doubles = ModelBuilder.of(1000, 1);
        ModelBuilder floats = ModelBuilder.of(1000, 1);
        for (int next = 0; next < 1000; next++) {
            doubles.transition(0, 0, next, weights[next] / total);
            floats.transition(0, 0, next, (float) (weights[next] / total));
        }
        assertThat(doubles.build().summary().largestRescale()).isZero();
        Model rescaled = floats.build();
        assertThat(rescaled.summary().largestRescale()).isBetween(1e-12, 1e-6);
        double[] sum = {0};
        rescaled.forEachTransition(0, 0, 0, (_, probability, _, _) -> sum[0] += probability);
        assertThat(sum[0]).isCloseTo(1, within(1e-14));
    }

    @Test
    void badRowsAreRefusedByNameAndValue() {
        Labels names = Labels.of(List.of("good", "worn"));
        assertThatThrownBy(() -> ModelBuilder.of(2, 1)
                        .stateLabels(names)
                        .transition(1, 0, 0, 0.9)
                        .build())
                .isInstanceOf(InvalidModelException.class)
                .hasMessage("State 'worn', action '0': the probabilities sum to 0.9, not 1");
        assertThatThrownBy(() -> ModelBuilder.of(2, 1).transition(1, 0, 0, 1, Double.NaN))
                .hasMessage("State '1', action '0': a reward is NaN");
        assertThatThrownBy(() -> ModelBuilder.of(2, 1).transition(1, 0, 0, -0.5))
                .hasMessageContaining("-0.5");
        assertThatThrownBy(() -> ModelBuilder.of(2, 1).transition(1, 0, 2, 1)).hasMessageContaining("next state 2");
        assertThatThrownBy(() -> ModelBuilder.of(2, 1).actionReward(1, 0, 3).build())
                .hasMessageContaining("sum to 0,");
        assertThatThrownBy(() -> ModelBuilder.of(2, 1).stateReward(1, 3).build())
                .hasMessageContaining("no transitions");
        assertThatThrownBy(() ->
                        ModelBuilder.streaming(2, 1).transition(1, 0, 0, 1).transition(0, 0, 0, 1))
                .hasMessageContaining("ascending");
        assertThatThrownBy(() -> ModelArrays.of(new double[][][] {{{1}}}, new double[][] {{Double.NEGATIVE_INFINITY}}))
                .hasMessageContaining("State '0': every action");
    }

    @Test
    void minusInfinityMarksAnUnavailableAction() {
        Model model = ModelArrays.of(new double[][][] {{{0.3}, {1}}}, new double[][] {{Double.NEGATIVE_INFINITY, 2}});
        assertThat(model.indexOfAction(0, 0, 0)).isNegative();
        assertThat(model.action(0, 0, 0)).isEqualTo(1);
    }

    @Test
    void memoryFollowsTheTransitions() {
        assertThat(bytesPerTransition("garnet:states=20000,actions=5,branching=20"))
                .isLessThan(14);
        assertThat(bytesPerTransition("dense:states=500,actions=4")).isLessThan(9);
        assertThat(bytesPerTransition("grid:size=512")).isLessThan(1);
    }

    private static double bytesPerTransition(String name) {
        try (Model model = Catalog.create(name)) {
            return (double) model.summary().bytes() / (double) model.summary().transitions();
        }
    }

    @Test
    void buildersKeepToTheMemoryLimit() {
        assertThatThrownBy(() -> Catalog.create("dense:states=2000000,actions=100"))
                .isInstanceOf(MemoryLimitException.class)
                .hasMessageContaining("3.2 PB");
        ModelOptions small = ModelOptions.defaults().withMemoryLimit(200_000);
        for (ModelBuilder builder :
                List.of(ModelBuilder.of(100_000, 1, small), ModelBuilder.streaming(100_000, 1, small))) {
            assertThatThrownBy(() -> {
                        for (int state = 0; state < 100_000; state++) {
                            builder.transition(state, 0, state * 7919 % 100_000, 1);
                        }
                    })
                    .isInstanceOf(MemoryLimitException.class)
                    .hasMessageContaining("200.0 kB");
        }
    }

    @Test
    void closingFreesTheMemoryAndLeavesTheSolution() {
        Model model = Catalog.create("dense:states=300,actions=4");
        Solution solution = Planner.solve(model, Criterion.discounted(0.5));
        long held = NativeMemory.liveBytes();
        model.close();
        model.close();
        assertThat(NativeMemory.liveBytes())
                .isLessThanOrEqualTo(held - model.summary().bytes());
        assertThat(solution.value(7)).isPositive();
        assertThat(solution.policy().action(0, 7)).isBetween(0, 3);
        assertThatIllegalStateException().isThrownBy(() -> solution.q(0, 0, 0));
        assertThatIllegalStateException().isThrownBy(() -> Planner.solve(model, Criterion.discounted(0.5)));
    }

    @Test
    void usersCanImplementAModel() {
        Model coin = new Model() {
            @Override
            public int states() {
                return 1;
            }

            @Override
            public int actions() {
                return 2;
            }

            @Override
            public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
                visitor.visit(0, 0.5, action, false);
                visitor.visit(0, 0.5, 0, true);
            }
        };
        assertThat(Planner.solve(coin, Criterion.finiteHorizon(2)).value()).isEqualTo(0.75);
        assertThat(coin.summary().transitions()).isEqualTo(4);
    }

    @Test
    void theStartWeighsTheValues() {
        Model model = Catalog.create("forest:states=3").withStart(StartDistribution.of(new double[] {0.5, 0, 0.5}));
        assertThat(Planner.solve(model, Criterion.discounted(0.9)).value()).isCloseTo(29.864, within(1e-6));
        assertThatIllegalArgumentException().isThrownBy(() -> model.withStart(StartDistribution.at(3)));
        assertThatIllegalArgumentException().isThrownBy(() -> StartDistribution.of(new double[] {0.5, 0.4}));
    }
}
