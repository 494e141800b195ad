package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.testing.Oracle;
import org.bellvec.testing.Table;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FiniteHorizonPropertiesTest {
    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void plannersAndEvaluationStayWithinTheirBoundsAtEveryStep(int seed) {
        Random random = new Random(seed);
        int horizon = 1 + seed % 7;
        Table table = Table.random(seed, 50, 4, seed % 2 == 0 ? 0 : horizon + seed % 3);
        Model model = table.toModel();
        double[] terminal = new double[table.states];
        Arrays.setAll(terminal, state -> table.rows(0, state).isEmpty() ? 0 : random.nextGaussian());
        Criterion plain =
                Criterion.finiteHorizon(horizon, seed % 4 == 0 ? 0.7 : 1).withTerminalValues(terminal);
        Criterion criterion = seed % 3 == 0 ? plain.minimized() : plain;
        Oracle oracle = new Oracle(table, criterion.discount(), criterion.minimizes());
        BigDecimal[][] optimum = oracle.finite(horizon, terminal, null);
        double[][][] chances = new double[horizon][][];
        Arrays.setAll(chances, step -> table.randomChances(step, random));
        Policy given = Policy.random(chances);
        BigDecimal[][] ofGiven = oracle.finite(horizon, terminal, given::probability);

        SolveOptions defaults = SolveOptions.defaults();
        SolveOptions iterated = defaults.withMethod(Method.POLICY_ITERATION);
        for (SolveOptions options : List.of(
                defaults,
                iterated,
                iterated.withInitialPolicy(given),
                defaults.withMaxIterations(2),
                iterated.withMaxIterations(1))) {
            Solution solved = Planner.solve(model, criterion, options);
            assertWithinBounds(
                    solved, optimum, optimum, oracle.finite(horizon, terminal, solved.policy()::probability));
            assertWithinBounds(Planner.evaluate(model, criterion, given, options), ofGiven, optimum, ofGiven);
        }
        Solution byImprovement = Planner.solve(model, criterion, iterated);
        assertThat(byImprovement.converged()).isTrue();
        assertThat(byImprovement.iterations() - 1).as("improvements").isLessThanOrEqualTo(horizon);
    }

    private static void assertWithinBounds(
            Solution solution, BigDecimal[][] exact, BigDecimal[][] optimum, BigDecimal[][] ofPolicy) {
        for (int step = 0; step < solution.steps(); step++) {
            for (int state = 0; state < exact[step].length; state++) {
                assertThat(Oracle.distance(exact[step][state], solution.value(step, state)))
                        .isLessThanOrEqualTo(solution.errorBound());
                assertThat(optimum[step][state]
                                .subtract(ofPolicy[step][state])
                                .abs()
                                .doubleValue())
                        .isLessThanOrEqualTo(solution.policyLossBound());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void backwardInductionEqualsTheBestOfAllDeterministicPolicies(int seed) {
        Table table = Table.random(500 + seed, 3, 2, seed % 2 * 3);
        Solution solution = Planner.solve(table.toModel(), Criterion.finiteHorizon(3));
        assertThat(Oracle.distance(new Oracle(table, 1, false).bruteForce(3), solution.value()))
                .isLessThanOrEqualTo(solution.errorBound());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void keepingOnlyTheFirstStepChangesNothingInIt(int seed) {
        Model model = Table.random(seed, 30, 3, 0).toModel();
        Criterion criterion = Criterion.finiteHorizon(1 + seed % 6);
        Solution all = Planner.solve(model, criterion);
        Solution first = Planner.solve(model, criterion, SolveOptions.defaults().withFirstStepOnly(true));
        assertThat(first.steps()).isEqualTo(1);
        assertThat(first.values()).isEqualTo(all.values());
        int action = all.policy().action(0, 0);
        assertThat(first.policy().action(0, 0)).isEqualTo(action);
        assertThat(first.q(0, 0, action)).isEqualTo(all.q(0, 0, action));
    }
}
