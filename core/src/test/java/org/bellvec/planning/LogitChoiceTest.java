package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Policy;
import org.bellvec.planning.recipe.Answer;
import org.bellvec.planning.recipe.Checking;
import org.bellvec.planning.recipe.Recipes;
import org.bellvec.verify.Rejection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogitChoiceTest {
    private static final SolveOptions CHECKED = SolveOptions.defaults().withVerification(true);

    /** With terminal states, endings, missing actions and a few huge penalties. */
    private static Model drawn(int seed) {
        Random random = new Random(seed);
        int states = 3 + random.nextInt(20);
        ModelBuilder builder = ModelBuilder.of(states, 4);
        for (int state = 0; state < states - seed % 2; state++) {
            for (int action = 0; action < 4; action++) {
                if (action == state % 4 || random.nextInt(3) > 0) {
                    double reward = action != state % 4 && random.nextInt(12) == 0 && seed % 4 < 2
                            ? -1e12
                            : 4 * random.nextGaussian();
                    double share = 0.1 + 0.8 * random.nextDouble();
                    builder.transition(state, action, random.nextInt(states), share, reward);
                    if (seed % 3 == 0 && random.nextInt(5) == 0) {
                        builder.ending(state, action, state, 1 - share, 1);
                    } else {
                        builder.transition(state, action, random.nextInt(states), 1 - share, -1);
                    }
                }
            }
        }
        return builder.build();
    }

    private static Criterion asked(int seed, double temperature) {
        Criterion plain = seed % 5 == 0 ? Criterion.finiteHorizon(7, 0.9) : Criterion.discounted(0.9);
        return (seed % 4 == 3 ? plain.minimized() : plain).withTemperature(temperature);
    }

    /** The textbook loop, for the best policy or a given one. */
    private static double[] oracle(Model model, Criterion criterion, double temperature, Policy policy) {
        double heat = criterion.minimizes() ? -temperature : temperature;
        double[] values = new double[model.states()];
        for (int step = criterion.horizon().orElse(500) - 1; step >= 0; step--) {
            double[] later = values;
            values = new double[later.length];
            for (int state = 0; state < later.length; state++) {
                double[] q = new double[model.actionCount(0, state)];
                for (int slot = 0; slot < q.length; slot++) {
                    int at = slot;
                    model.forEachTransition(
                            0,
                            state,
                            model.action(0, state, slot),
                            (next, chance, reward, done) ->
                                    q[at] += chance * (reward + (done ? 0 : 0.9 * later[next])));
                    double share = policy == null ? 0 : policy.probability(step, state, model.action(0, state, slot));
                    values[state] += share == 0 ? 0 : share * (q[slot] - heat * Math.log(share));
                }
                if (policy == null && q.length > 0) {
                    double top = Arrays.stream(q).map(x -> x / heat).max().orElseThrow();
                    values[state] = heat
                            * (top
                                    + Math.log(Arrays.stream(q)
                                            .map(x -> Math.exp(x / heat - top))
                                            .sum()));
                }
            }
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 0.05, 1, 300})
    void theValuesAndThePolicyAreWithinTheirBounds(double temperature) {
        for (int seed = 0; seed < 30; seed++) {
            Model model = drawn(seed);
            Criterion criterion = asked(seed, temperature);
            double[] best = oracle(model, criterion, temperature, null);
            for (SolveOptions options : List.of(
                    CHECKED, CHECKED.withMethod(Method.VALUE_ITERATION).withTolerance(0.1), CHECKED.withTolerance(3))) {
                Solution found = Planner.solve(model, criterion, options);
                assertThat(found.verified() && found.converged())
                        .as("%d %s", seed, found.notes())
                        .isTrue();
                assertThat(found.values()).containsExactly(best, within(found.errorBound() + 1e-10));
                assertThat(oracle(model, criterion, temperature, found.policy()))
                        .containsExactly(best, within(found.policyLossBound() + 1e-10));
            }
        }
    }

    @Test
    void aGivenPolicyEarnsItsEntropyToo() {
        for (int seed = 0; seed < 30; seed++) {
            Model model = drawn(seed);
            Criterion criterion = asked(seed, 2);
            Policy other = Planner.solve(model, asked(seed, seed % 3 * 5)).policy();
            Solution found = Planner.evaluate(model, criterion, other, CHECKED);
            double[] own = oracle(model, criterion, 2, other);
            assertThat(found.verified()).as("%d %s", seed, found.notes()).isTrue();
            assertThat(found.values()).containsExactly(own, within(found.errorBound() + 1e-10));
            assertThat(own).containsExactly(oracle(model, criterion, 2, null), within(found.policyLossBound() + 1e-10));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void theCheckerRejectsTheAnswerForAnotherTemperature(int seed) {
        Model model = drawn(seed);
        SolveOptions options = SolveOptions.defaults().withTolerance(1e-9);
        Answer answer = Recipes.solve(
                model, asked(seed, 1).query, options.settings.with(copy -> copy.checking = Checking.LEFT_TO_CALLER));
        Checking.confirm(model, asked(seed, 1).query, null, answer);
        for (double other : new double[] {0, 0.999999, 1.000001}) {
            assertThatThrownBy(() -> Checking.confirm(model, asked(seed, other).query, null, answer))
                    .isInstanceOf(Rejection.class);
        }
    }

    /** Wear builds up slowly until a renewal, so sweeps alone would need many thousands. */
    private static Model wearing(int states) {
        ModelBuilder builder = ModelBuilder.of(states, 2);
        for (int state = 0; state < states; state++) {
            builder.transition(state, 0, state, 0.4, -0.002 * state)
                    .transition(state, 0, Math.min(states - 1, state + 1), 0.6, -0.002 * state)
                    .transition(state, 1, 0, 1, -10);
        }
        return builder.build();
    }

    @Test
    void aFewNewtonStepsDoAtAHighDiscount() {
        Solution found =
                Planner.solve(wearing(300), Criterion.discounted(0.9999).withTemperature(1), CHECKED);
        assertThat(found.verified() && found.converged()).isTrue();
        assertThat(found.iterations()).isLessThan(15);
    }

    @Test
    void anEarlierPolicySparesTheSearchForAWayToSolve() {
        Criterion criterion = Criterion.discounted(0.9999).withTemperature(1);
        Solution earlier = Planner.solve(wearing(300), criterion.withTemperature(1.01));
        SolveOptions warm = CHECKED.withInitialValues(earlier.values());
        Solution plain = Planner.solve(wearing(300), criterion, warm);
        Solution resumed = Planner.solve(wearing(300), criterion, warm.withInitialPolicy(earlier.policy()));
        assertThat(resumed.verified() && resumed.converged()).isTrue();
        assertThat(resumed.work().total()).isLessThan(plain.work().total() * 9 / 10);

        for (String name : List.of("garnet:states=300,actions=3,branching=4", "riverswim:states=7")) {
            Model stranger = Catalog.create(name);
            assertThat(Planner.solve(stranger, criterion, CHECKED.withInitialPolicy(earlier.policy()))
                            .work()
                            .total())
                    .isEqualTo(
                            Planner.solve(stranger, criterion, CHECKED).work().total());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e9, -1e13, 1e18, 1e100})
    void aDistantStartCostsNoPrecision(double start) {
        Criterion criterion = Criterion.discounted(0.99).withTemperature(1);
        for (Model model : List.of(wearing(20), drawn(2), drawn(3))) {
            double[] values = new double[model.states()];
            Arrays.fill(values, start);
            SolveOptions options = CHECKED.withInitialValues(values);
            Solution cold = Planner.solve(model, criterion);
            for (Solution warm : List.of(
                    Planner.solve(model, criterion, options),
                    Planner.solve(model, criterion, options.withMethod(Method.VALUE_ITERATION)),
                    Planner.evaluate(model, criterion, cold.policy(), options))) {
                assertThat(warm.verified() && warm.converged()).as("%s", warm).isTrue();
                assertThat(warm.values()).containsExactly(cold.values(), within(1e-5));
            }
        }
    }

    @Test
    void theDerivativesAreThoseOfDifferences() {
        SolveOptions tight = SolveOptions.defaults().withTolerance(1e-9);
        for (int seed : new int[] {2, 3, 6, 7, 10, 15, 100}) {
            Model model = seed == 100 ? wearing(200) : drawn(seed);
            Criterion criterion = seed == 100 ? Criterion.discounted(0.995).withTemperature(1) : asked(seed, 3);
            Random random = new Random(seed);
            double[][][] directions = new double[2][model.states()][];
            Stream.of(directions)
                    .forEach(table -> Arrays.setAll(
                            table, _ -> random.doubles(model.actions()).toArray()));
            LogitDerivatives found = LogitDerivatives.of(model, criterion, List.of(directions), tight);
            Solution[] moved = DoubleStream.of(1e-3, -1e-3)
                    .mapToObj(by -> Planner.solve(
                            model.withRewards((step, state, action, _) ->
                                    model.reward(step, state, action) + by * directions[1][state][action]),
                            criterion,
                            tight))
                    .toArray(Solution[]::new);
            for (int step = 0; step < found.solution().steps(); step++) {
                for (int state = 0; state < model.states(); state++) {
                    assertThat(found.value(1, step, state))
                            .isCloseTo(
                                    (moved[0].value(step, state) - moved[1].value(step, state)) / 2e-3, within(1e-4));
                    for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                        int action = model.action(step, state, slot);
                        double ratio = moved[0].policy().probability(step, state, action)
                                / moved[1].policy().probability(step, state, action);
                        assertThat(found.logProbability(1, step, state, action))
                                .isCloseTo(Math.log(ratio) / 2e-3, within(1e-4));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"garnet:states=9000,actions=5,branching=8", "fleet:machines=3", "savings:wealth=40"})
    void kernelsThreadsAndStorageGiveOneAnswer(String name) {
        Model model = Catalog.create(name);
        Criterion plain = Criterion.discounted(0.9);
        Criterion criterion = (model.holdsCosts() ? plain.minimized() : plain).withTemperature(0.7);
        Solution found = Planner.solve(model, criterion, SolveOptions.defaults().withThreads(3));
        assertThat(Planner.solve(
                                model,
                                criterion,
                                SolveOptions.defaults().withThreads(1).withKernels(Kernels.SCALAR))
                        .values())
                .containsExactly(found.values());
        Solution listed = Planner.solve(ModelBuilder.copyOf(model, ModelOptions.defaults()), criterion);
        assertThat(listed.values()).containsExactly(found.values(), within(found.errorBound() + listed.errorBound()));
    }

    @Test
    void otherQuestionsAreRefused() {
        assertThatThrownBy(() -> Criterion.average().withTemperature(1))
                .hasMessageContaining("Logit choice is not supported with the average");
        assertThatThrownBy(() -> Criterion.discounted(0.5).withTemperature(1).robust(0.1))
                .hasMessageContaining("a temperature");
        assertThatThrownBy(() -> Criterion.discounted(0.5).withTemperature(Double.NaN))
                .hasMessageContaining("NaN");
        assertThatThrownBy(() -> LogitDerivatives.of(drawn(1), asked(1, 0), List.of(), CHECKED))
                .hasMessageContaining("temperature");
    }
}
