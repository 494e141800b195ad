package org.bellvec.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bellvec.builder.ModelArrays;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.planning.ActionValues;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Method;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FactoredModelsTest {
    private final Random random = new Random(1);

    private double[] distribution(int size) {
        double[] weights = random.doubles(size).toArray();
        double sum = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / sum).toArray();
    }

    /** A model, and the same multiplied out by hand. */
    private record Pair(Model factored, Model dense) {}

    /** The shear (φ₀ − φ₁, φ₁), (ν₀, ν₀ + ν₁) keeps P and brings in negative entries. */
    private Pair linear(int states, boolean sheared) {
        double[][] nu = Stream.generate(() -> distribution(states)).limit(3).toArray(double[][]::new);
        double[] theta = {random.nextGaussian(), random.nextGaussian(), 1};
        double[][][] phi = new double[states][][];
        double[][][] p = new double[states][][];
        double[][] r = new double[states][];
        for (int state = 0; state < states; state++) {
            double[][] vectors = Stream.generate(() -> distribution(3))
                    .limit((state + 3) % 4)
                    .toArray(double[][]::new);
            p[state] = Arrays.stream(vectors)
                    .map(x -> IntStream.range(0, states)
                            .mapToDouble(t -> x[0] * nu[0][t] + x[1] * nu[1][t] + x[2] * nu[2][t])
                            .toArray())
                    .toArray(double[][]::new);
            Arrays.stream(vectors).forEach(x -> x[0] -= sheared ? x[1] : 0);
            r[state] = Arrays.stream(vectors)
                    .mapToDouble(x -> SimpleMatrix.dot(x, theta))
                    .toArray();
            phi[state] = vectors;
        }
        Arrays.setAll(nu[1], next -> nu[1][next] + (sheared ? nu[0][next] : 0));
        return new Pair(LinearMdp.of(phi, nu, theta), ModelArrays.of(p, r));
    }

    private Pair mixture(int states) {
        List<Pair> bases = List.of(linear(states, false), linear(states, true));
        Model mixed = MixtureMdp.of(List.of(bases.get(0).dense, bases.get(1).factored), new double[] {0.3, 0.7});
        ModelBuilder builder = ModelBuilder.of(states, 3);
        for (int cell = 0; cell < 6 * states; cell++) {
            int state = cell / 6;
            int action = cell / 2 % 3;
            double weight = cell % 2 == 0 ? 0.3 : 0.7;
            if (action < mixed.actionCount(0, state)) {
                bases.get(cell % 2)
                        .dense
                        .forEachTransition(
                                0,
                                state,
                                action,
                                (next, p, reward, _) -> builder.transition(state, action, next, weight * p, reward));
            }
        }
        return new Pair(mixed, builder.build());
    }

    private static void assertAgree(Solution found, Solution expected) {
        assertThat(found.converged()).isTrue();
        assertThat(found.values())
                .containsExactly(expected.values(), within(found.errorBound() + expected.errorBound() + 1e-13));
        assertThat(found.q(0, 0, 1)).isCloseTo(expected.q(0, 0, 1), within(1e-5));
    }

    @ParameterizedTest
    @EnumSource(value = Method.class, names = "BACKWARD_INDUCTION", mode = EnumSource.Mode.EXCLUDE)
    void everyPlannerAgreesWithTheMultipliedOutModel(Method method) {
        SolveOptions options = SolveOptions.defaults().withMethod(method);
        for (Pair pair : List.of(linear(5, false), linear(70, true), linear(1100, false), mixture(45))) {
            double[][] chances = new double[pair.dense.states()][];
            Arrays.setAll(chances, state -> distribution(pair.dense.actionCount(0, state)));
            for (Criterion criterion : List.of(Criterion.discounted(0.95).minimized(), Criterion.finiteHorizon(4))) {
                assertAgree(Planner.solve(pair.factored, criterion, options), Planner.solve(pair.dense, criterion));
                assertAgree(
                        Planner.evaluate(pair.factored, criterion, Policy.random(chances), options),
                        Planner.evaluate(pair.dense, criterion, Policy.random(chances)));
            }
        }
    }

    @Test
    void aModelCanDifferByStep() {
        Pair first = linear(6, false);
        Pair second = linear(6, true);
        Model both = LinearMdp.bySteps(List.of((LinearMdp) first.factored, (LinearMdp) second.factored));
        Criterion lastPaid = Criterion.finiteHorizon(1)
                .withTerminalValues(
                        Planner.solve(second.dense, Criterion.finiteHorizon(1)).values());
        assertAgree(Planner.solve(both, Criterion.finiteHorizon(2)), Planner.solve(first.dense, lastPaid));
    }

    @Test
    void samplesFollowTheProbabilities() {
        Outcome outcome = new Outcome();
        for (Pair pair : List.of(linear(6, false), linear(6, true), mixture(6))) {
            double[] expected = new double[6];
            double[] seen = new double[6];
            pair.dense.forEachTransition(0, 0, 2, (next, p, _, _) -> expected[next] += p);
            for (int i = 0; i < 100_000; i++) {
                pair.factored.sample(0, 0, 2, random, outcome);
                seen[outcome.next()] += 1e-5;
            }
            assertThat(seen).containsExactly(expected, within(0.005));
        }
    }

    @Test
    void invalidFactorsAreNamed() {
        double[][] nu = {{1, 0}, {0, 1}};
        BiFunction<Double, Double, Model> with =
                (a, b) -> LinearMdp.of(new double[][][] {{{1, 0}}, {{a, b}}}, nu, new double[2]);
        assertThatThrownBy(() -> with.apply(0.5, 0.4)).hasMessageContainingAll("State 1, action 0", "0.9");
        assertThatThrownBy(() -> with.apply(1.5, -0.5)).hasMessageContainingAll("State 1, action 0", "-0.5");
        assertThatThrownBy(() -> with.apply(1.0, Double.NaN)).hasMessageContainingAll("State 1, action 0", "NaN");
        assertThat(with.apply(0.5, 0.500001).summary().largestRescale()).isCloseTo(1e-6, within(1e-12));
        assertThatThrownBy(() -> MixtureMdp.of(
                        List.of(Catalog.create("riverswim"), Catalog.create("lock:length=5,actions=3")),
                        new double[] {1, 0}))
                .hasMessageContaining("Model 2");
    }

    @Test
    void theLinearClassIsRealizableAndCompleteExactlyWhereTheModelIsLinear() {
        Criterion criterion = Criterion.finiteHorizon(3);
        LinearMdp model = (LinearMdp) linear(20, true).factored;
        assertThat(FunctionClasses.realizability(model, criterion, model.features()))
                .isLessThan(1e-12);
        assertThat(FunctionClasses.completeness(model, criterion, model.features()))
                .isLessThan(1e-12);
        assertThat(FunctionClasses.rank(model, model.features(), 0)).isEqualTo(3);

        Model other = linear(20, false).dense;
        assertThat(FunctionClasses.realizability(other, criterion, model.features()))
                .isGreaterThan(0.01);
        assertThat(FunctionClasses.completeness(other, criterion, model.features()))
                .isGreaterThan(0.01);
        assertThat(FunctionClasses.completeness(other, criterion, Features.oneHot(other)))
                .isLessThan(1e-12);
        assertThat(FunctionClasses.rank(other, Features.oneHot(other), 0)).isEqualTo(30);
    }

    @Test
    void aFiniteClassIsCompleteWithItsBackups() {
        Criterion criterion = Criterion.finiteHorizon(3);
        Model model = Catalog.create("riverswim");
        Solution optimum = Planner.solve(model, criterion);
        ActionValues raised = (step, state, action) -> optimum.q(step, state, action) + 0.25;
        assertThat(FunctionClasses.realizability(model, criterion, List.of(raised)))
                .isCloseTo(0.25, within(1e-12));
        assertThat(FunctionClasses.realizability(model, criterion, List.of(raised, optimum)))
                .isZero();
        assertThat(FunctionClasses.completeness(model, criterion, List.of(raised), List.of(raised)))
                .isCloseTo(0.25, within(1e-12));
        assertThat(FunctionClasses.completeness(
                        model, criterion, List.of(raised), List.of(FunctionClasses.backup(model, criterion, raised))))
                .isZero();
    }
}
