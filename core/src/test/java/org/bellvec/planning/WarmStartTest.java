package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.junit.jupiter.api.Test;

class WarmStartTest {
    private static final SolveOptions POLICIES = SolveOptions.defaults().withMethod(Method.POLICY_ITERATION);
    private static final SolveOptions SWEEPS = SolveOptions.defaults().withMethod(Method.VALUE_ITERATION);
    private static final Model MODEL = Catalog.create("garnet:states=200,actions=3,branching=8");
    private static final BitSet FIRST = BitSet.valueOf(new long[] {0b0010});
    private static final BitSet OTHERS = BitSet.valueOf(new long[] {0x1555_5554});

    private static final List<Criterion> UNDISCOUNTED = List.of(
            Criterion.totalUntil(FIRST).minimized(), Criterion.reach(FIRST).avoiding(OTHERS), Criterion.average());

    @Test
    void theBestPolicySavesIterationsUnderEveryCriterion() {
        for (Criterion criterion : UNDISCOUNTED) {
            for (SolveOptions options : List.of(POLICIES, SWEEPS)) {
                Solution cold = Planner.solve(MODEL, criterion, options);
                requireFaster(cold, Planner.solve(MODEL, criterion, options.withInitialPolicy(cold.policy())));
            }
        }
        Criterion robust = Criterion.discounted(0.95).robust(0.1);
        Solution cold = Planner.solve(MODEL, robust, SWEEPS);
        requireFaster(cold, Planner.solve(MODEL, robust, SWEEPS.withInitialPolicy(cold.policy())));
    }

    @Test
    void theBestValuesSaveIterationsUnderEveryCriterion() {
        for (Criterion criterion : UNDISCOUNTED) {
            Solution best = Planner.solve(MODEL, criterion, POLICIES);
            double[] start = IntStream.range(0, MODEL.states())
                    .mapToDouble(state -> criterion.isAverage() ? best.bias(state) : best.value(state))
                    .map(value -> Double.isFinite(value) ? value : 0)
                    .toArray();
            for (SolveOptions options : List.of(POLICIES, SWEEPS)) {
                requireFaster(
                        Planner.solve(MODEL, criterion, options),
                        Planner.solve(MODEL, criterion, options.withInitialValues(start)));
            }
        }
    }

    private static void requireFaster(Solution cold, Solution warm) {
        assertThat(warm.converged()).isTrue();
        assertThat(warm.value()).isCloseTo(cold.value(), within(cold.errorBound() + warm.errorBound()));
        assertThat(warm.iterations())
                .as("%s by %s", cold.criterion(), cold.method())
                .isLessThan(cold.iterations());
    }

    @Test
    void aPoorStartChangesNoAnswer() {
        SplittableRandom random = new SplittableRandom(1);
        for (int seed = 1; seed <= 30; seed++) {
            Model model = Catalog.create("garnet:states=" + (seed % 2 == 0 ? 30 : 90) + ",actions=3,branching="
                    + (1 + seed % 3) + ",seed=" + seed);
            Policy policy = Policy.of(random.ints(model.states(), 0, 3).toArray());
            double[] values = random.doubles(model.states(), -50, 50).toArray();
            for (Criterion criterion : UNDISCOUNTED) {
                Solution cold = Planner.solve(model, criterion);
                for (SolveOptions options : List.of(
                        POLICIES.withInitialPolicy(policy),
                        POLICIES.withInitialValues(values),
                        SolveOptions.defaults().withInitialPolicy(policy),
                        SolveOptions.defaults().withInitialValues(values))) {
                    Solution warm = Planner.solve(model, criterion, options);
                    assertThat(warm.converged())
                            .as("%s, seed %d", criterion, seed)
                            .isTrue();
                    assertThat(warm.values())
                            .containsExactly(cold.values(), within(cold.errorBound() + warm.errorBound()));
                }
            }
        }
    }

    @Test
    void aStartThatDoesNotFitIsRefused() {
        assertThatThrownBy(() -> Planner.solve(MODEL, Criterion.average(), SWEEPS.withInitialValues(new double[3])))
                .hasMessageContaining("3 initial values");
        Policy impossible = (_, _) -> 7;
        assertThatThrownBy(() -> Planner.solve(MODEL, Criterion.average(), POLICIES.withInitialPolicy(impossible)))
                .hasMessageContaining("not available");
    }

    /** The first evaluations aim no closer than the rounding of such values. No elimination fits in this memory. */
    @Test
    void policyIterationGoesOnAfterAHugeStart() {
        ModelBuilder builder = ModelBuilder.of(50, 2);
        for (int state = 0; state < 50; state++) {
            builder.transition(state, 0, (state + 1) % 50, 0.9, state % 3)
                    .ending(state, 0, state, 0.1, 0)
                    .ending(state, 1, state, 1, -5);
        }
        double[] huge = new double[50];
        Arrays.fill(huge, 1e12);
        SolveOptions options = SolveOptions.defaults()
                .withMethod(Method.POLICY_ITERATION)
                .withMemoryLimit(10_000)
                .withInitialValues(huge);
        assertThat(Planner.solve(builder.build(), Criterion.discounted(0.99), options)
                        .converged())
                .isTrue();
    }
}
