package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A bias is 0 at the first state of each recurrent class, which need not be the first of its end component. */
class BiasTest {
    private static double[] biases(Solution solution) {
        return IntStream.range(0, solution.values().length)
                .mapToDouble(solution::bias)
                .toArray();
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "VALUE_ITERATION", "POLICY_ITERATION"})
    void aStateThatThePolicyLeavesIsNoOrigin(Method method) {
        Model model = ModelBuilder.of(4, 2)
                .transition(0, 0, 1, 1, 0)
                .transition(0, 1, 3, 1, 3)
                .transition(1, 0, 2, 1, 5)
                .transition(2, 0, 2, 1, 1)
                .transition(2, 1, 1, 1, -10)
                .transition(3, 0, 3, 1, 1)
                .build();
        Solution found = Planner.solve(
                model, Criterion.average(), SolveOptions.defaults().withMethod(method));
        assertThat(biases(found)).containsExactly(new double[] {3, 4, 0, 0}, within(1e-5));
    }

    /** Whole rewards and few successors give several classes in one end component. */
    @Test
    void aSolutionHasTheBiasOfItsOwnPolicy() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int states = seed % 4 == 0 ? 100 : 3 + seed % 9;
            ModelBuilder builder = ModelBuilder.of(states, 2);
            for (int pair = 0; pair < 2 * states; pair++) {
                int length = 1 + random.nextInt(2);
                builder.actionReward(pair / 2, pair % 2, random.nextInt(3));
                for (int i = 0; i < length; i++) {
                    builder.transition(
                            pair / 2,
                            pair % 2,
                            random.nextInt(4) == 0 ? pair / 2 : random.nextInt(states),
                            1.0 / length);
                }
            }
            Model model = builder.build();
            Solution found = Planner.solve(model, Criterion.average());
            assertThat(biases(found))
                    .as("seed %d", seed)
                    .containsExactly(
                            biases(Planner.evaluate(model, Criterion.average(), found.policy())), within(1e-3));
        }
    }
}
