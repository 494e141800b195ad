package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.testing.Oracle;
import org.bellvec.testing.Table;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DiscountedPropertiesTest {
    static final List<Method> METHODS = List.of(
            Method.AUTO,
            Method.VALUE_ITERATION,
            Method.POLICY_ITERATION,
            Method.MODIFIED_POLICY_ITERATION,
            Method.GAUSS_SEIDEL);
    private static final double[] DISCOUNTS = {0, 0.5, 0.9, 0.99, 0.999};

    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    private static Criterion criterion(int seed) {
        Criterion criterion = Criterion.discounted(DISCOUNTS[seed % DISCOUNTS.length]);
        return seed % 3 == 0 ? criterion.minimized() : criterion;
    }

    private static Oracle oracle(Table table, Criterion criterion) {
        return new Oracle(table, criterion.discount(), criterion.minimizes());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMethodStaysWithinItsBoundsHoweverItStops(int seed) {
        Table table = Table.random(seed, 44, 4, 0);
        Model model = table.toModel();
        Criterion criterion = criterion(seed);
        Oracle oracle = oracle(table, criterion);
        BigDecimal[] optimum = oracle.discountedOptimum();
        for (Method method : METHODS) {
            SolveOptions options = SolveOptions.defaults().withMethod(method);
            Solution usual = Planner.solve(model, criterion, options);
            Solution early = Planner.solve(model, criterion, options.withMaxIterations(1 + seed % 3));
            Solution utmost = Planner.solve(model, criterion, options.withTolerance(1e-300));
            assertThat(usual.status()).as("%s", method).isEqualTo(Status.CONVERGED);
            assertThat(utmost.status()).isIn(Status.PRECISION_LIMIT, Status.CONVERGED);
            for (Solution solution : List.of(usual, early, utmost)) {
                assertWithinBounds(solution, optimum, optimum, oracle.discounted(solution.policy()::probability));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void evaluationOfRandomAndDeterministicPoliciesStaysWithinItsBounds(int seed) {
        Table table = Table.random(1000 + seed, 44, 4, 0);
        Criterion criterion = criterion(seed);
        Oracle oracle = oracle(table, criterion);
        Policy random = Policy.random(table.randomChances(0, new Random(seed)));
        Policy policy = seed % 2 == 0
                ? random
                : Policy.of(IntStream.range(0, table.states)
                        .map(state -> random.action(0, state))
                        .toArray());
        BigDecimal[] exact = oracle.discounted(policy::probability);
        BigDecimal[] optimum = oracle.discountedOptimum();
        SolveOptions defaults = SolveOptions.defaults();
        for (SolveOptions options : List.of(
                defaults,
                defaults.withMethod(Method.VALUE_ITERATION),
                defaults.withMaxIterations(2),
                defaults.withTolerance(1e-300))) {
            assertWithinBounds(Planner.evaluate(table.toModel(), criterion, policy, options), exact, optimum, exact);
        }
    }

    private static void assertWithinBounds(
            Solution solution, BigDecimal[] exact, BigDecimal[] optimum, BigDecimal[] ofPolicy) {
        for (int state = 0; state < exact.length; state++) {
            assertThat(Oracle.distance(exact[state], solution.value(state)))
                    .as("%s: error in state %d", solution.method(), state)
                    .isLessThanOrEqualTo(solution.errorBound() + 1e-45);
            assertThat(optimum[state].subtract(ofPolicy[state]).abs().doubleValue())
                    .isLessThanOrEqualTo(solution.policyLossBound() + 1e-35);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void plainSweepsContractTheErrorOfQByTheDiscount(int seed) {
        Table table = Table.random(2000 + seed, 12, 3, 0);
        Model model = table.toModel();
        Oracle oracle = new Oracle(table, 0.8, false);
        Policy policy = Policy.random(table.randomChances(0, new Random(seed)));
        boolean optimal = seed % 2 == 0;
        BigDecimal[] limit = optimal ? oracle.discountedOptimum() : oracle.discounted(policy::probability);
        double start = distance(table, oracle, limit, (_, _, _) -> 0);
        for (int sweeps = 1; sweeps <= 12; sweeps++) {
            // t sweeps from zero are a horizon of t.
            Criterion criterion = Criterion.finiteHorizon(sweeps, 0.8);
            Solution iterate = optimal ? Planner.solve(model, criterion) : Planner.evaluate(model, criterion, policy);
            assertThat(distance(table, oracle, limit, iterate))
                    .isLessThanOrEqualTo(Math.pow(0.8, sweeps) * start + 1e-9);
        }
    }

    private static double distance(Table table, Oracle oracle, BigDecimal[] values, ActionValues candidate) {
        double distance = 0;
        for (int state = 0; state < table.states; state++) {
            for (int action : table.rows(0, state).keySet()) {
                distance = Math.max(
                        distance, Oracle.distance(oracle.q(0, state, action, values), candidate.q(0, state, action)));
            }
        }
        return distance;
    }
}
