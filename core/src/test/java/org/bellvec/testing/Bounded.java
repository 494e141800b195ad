package org.bellvec.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Method;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;

/** Holds every planner's answers on a model to the oracle's on the same table. */
public final class Bounded {
    private static final List<Method> METHODS = List.of(
            Method.AUTO,
            Method.VALUE_ITERATION,
            Method.POLICY_ITERATION,
            Method.MODIFIED_POLICY_ITERATION,
            Method.GAUSS_SEIDEL);

    private Bounded() {}

    public static void assertPlannersAgree(Model model, Table table, int seed) {
        double discount = List.of(0.5, 0.9, 0.999).get(seed % 3);
        boolean minimize = seed % 2 == 0;
        UnaryOperator<Criterion> directed = criterion -> minimize ? criterion.minimized() : criterion;
        Oracle oracle = new Oracle(table, discount, minimize);
        Criterion endless = directed.apply(Criterion.discounted(discount));
        BigDecimal[] optimum = oracle.discountedOptimum();
        for (Method method : METHODS) {
            SolveOptions options = SolveOptions.defaults().withMethod(method);
            Solution usual = Planner.solve(model, endless, options);
            assertThat(usual.converged()).as("%s", method).isTrue();
            assertWithinBound(usual, optimum);
            assertWithinBound(Planner.solve(model, endless, options.withMaxIterations(2)), optimum);
            assertWithinBound(Planner.solve(model, endless, options.withTolerance(1e-300)), optimum);
            BigDecimal earned = oracle.discounted(usual.policy()::probability)[0];
            assertThat(optimum[0].subtract(earned).abs().doubleValue())
                    .isLessThanOrEqualTo(usual.policyLossBound() + 1e-35);
        }
        Policy random = Policy.random(table.randomChances(0, new Random(seed)));
        assertWithinBound(Planner.evaluate(model, endless, random), oracle.discounted(random::probability));
        assertWithinBound(
                Planner.solve(model, directed.apply(Criterion.finiteHorizon(7, discount))),
                oracle.finite(7, new double[table.states], null)[0]);
    }

    private static void assertWithinBound(Solution solution, BigDecimal[] exact) {
        for (int state = 0; state < exact.length; state++) {
            assertThat(Oracle.distance(exact[state], solution.value(state)))
                    .as("%s in state %d", solution.method(), state)
                    .isLessThanOrEqualTo(solution.errorBound() + 1e-45);
        }
    }
}
