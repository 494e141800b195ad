package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.bellvec.builder.ModelArrays;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KnownAnswersTest {
    /** The small forests are from pymdptoolbox's tests and manual, the large models from QuantEcon. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            forest:states=3       |  0 | 0.9   | 2 | 33.484        | 1e-12
            forest:states=3       |  0 | 0.96  | 0 | 74.6496       | 1e-12
            forest:states=3       |  3 | 0.9   | 1 | 5.9373        | 1e-12
            forest:states=1000000 |  0 | 0.99  | 0 | 47.1179270227 | 1e-10
            grid:size=16          |  0 | 0.99  | 0 | -30.6403368599 | 1e-10
            grid:size=512         |  0 | 0.999 | 0 | -718.4649025  | 1e-6
            riverswim             | 20 | 1     | 0 | 3.39726395915 | 1e-11
            riverswim             |  0 | 0.95  | 0 | 4.66930016067 | 1e-11
            lock:length=9,actions=3 | 9 | 1    | 0 | 1             | 0
            lock:length=9,actions=3 | 8 | 1    | 0 | 0             | 0
            deepsea:size=12       | 12 | 1     | 0 | 0.99          | 1e-15
            """)
    void builtInModels(String name, int horizon, double discount, int state, double value, double lastDigit) {
        Criterion criterion =
                horizon == 0 ? Criterion.discounted(discount) : Criterion.finiteHorizon(horizon, discount);
        try (Model model = Catalog.create(name)) {
            Solution solution = Planner.solve(model, criterion);
            assertThat(solution.converged()).isTrue();
            assertThat(solution.value(state)).isCloseTo(value, within(solution.errorBound() + lastDigit));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.9, 10.0 / 11, 0.95, 0.999})
    void putermansTwoStates(double discount) {
        Model model = ModelArrays.of(new double[][][] {{{0.5, 0.5}, {0, 1}}, {{0, 1}}}, new double[][] {{5, 10}, {-1}});
        double exact = discount > 10.0 / 11
                ? (5 - 5.5 * discount) / ((1 - discount / 2) * (1 - discount))
                : (10 - 11 * discount) / (1 - discount);
        for (Method method : DiscountedPropertiesTest.METHODS) {
            Solution solution = Planner.solve(
                    model,
                    Criterion.discounted(discount),
                    SolveOptions.defaults().withMethod(method));
            assertThat(solution.value()).isCloseTo(exact, within(solution.errorBound() + 1e-12));
        }
    }

    @Test
    void putermansInventory() {
        double[][] rewards = {{0, -1, -2, -5}, {5, 0, -3}, {6, -1}, {5}};
        double[] demand = {0.25, 0.5, 0.25};
        ModelBuilder builder = ModelBuilder.streaming(4, 4);
        for (int stock = 0; stock < 4; stock++) {
            for (int order = 0; order < rewards[stock].length; order++) {
                builder.actionReward(stock, order, rewards[stock][order]);
                for (int sold = 0; sold < 3; sold++) {
                    builder.transition(stock, order, Math.max(0, stock + order - sold), demand[sold]);
                }
            }
        }
        Solution solution = Planner.solve(builder.build(), Criterion.finiteHorizon(3));
        assertThat(solution.values()).containsExactly(67 / 16.0, 129 / 16.0, 194 / 16.0, 227 / 16.0);
        assertThat(solution.policy().action(0, 0)).isEqualTo(3);
    }
}
