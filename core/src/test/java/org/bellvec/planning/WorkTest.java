package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("kernels")
class WorkTest {
    private static final SolveOptions DEFAULTS = SolveOptions.defaults();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "garnet:states=12000,actions=4,branching=6",
                "grid:size=70",
                "dense:states=64,actions=6",
                "perishable:life=2"
            })
    void theCountIsTheSameOnAnyThreadsAndKernels(String name) {
        Model model = Catalog.create(name);
        BitSet last = new BitSet();
        last.set(model.states() - 1);
        for (Criterion plain : List.of(
                Criterion.discounted(0.995),
                Criterion.finiteHorizon(5),
                Criterion.average(),
                Criterion.reach(last, 9),
                Criterion.discounted(0.5).robust(0.1))) {
            Criterion criterion = model.holdsCosts() ? plain.minimized() : plain;
            Work alone = Planner.solve(model, criterion, DEFAULTS.withThreads(1).withKernels(Kernels.SCALAR))
                    .work();
            assertThat(alone.total()).isPositive();
            assertThat(Planner.solve(model, criterion, DEFAULTS.withThreads(3)).work())
                    .isEqualTo(alone);
        }
    }

    /** A sweep reads each transition, each pair's reward and each state. These rows are alike, so none is fetched through an index. */
    @Test
    void aSweepCostsWhatItReads() {
        ModelBuilder builder = ModelBuilder.of(64, 2);
        for (int pair = 0; pair < 128; pair++) {
            builder.transition(pair / 2, pair % 2, 0, 0.5, pair).transition(pair / 2, pair % 2, 1, 0.5, 0);
        }
        assertThat(Planner.solve(builder.build(), Criterion.finiteHorizon(7))
                        .work()
                        .parts())
                .containsExactly(new Work.Part("backward induction", 7, 7 * (256 + 128 + 64)));
    }

    @Test
    void callsShareNoCount() {
        Model model = Catalog.create("forest:states=50");
        Criterion criterion = Criterion.discounted(0.9);
        Work once = Planner.solve(model, criterion, DEFAULTS).work();
        assertThat(Planner.solveEach(model, List.of(criterion, criterion), DEFAULTS))
                .extracting(Solution::work)
                .containsExactly(once, once);
    }

    @Test
    void solvesWithinASolveAreCounted() {
        Model model = Catalog.create("riverswim");
        Solution robust = Planner.solve(
                model, Criterion.discounted(0.99).robust(0.1), DEFAULTS.withMethod(Method.POLICY_ITERATION));
        assertThat(robust.work().parts())
                .extracting(Work.Part::name)
                .contains("robust policy iteration", "packing", "inexact policy iteration");
    }

    @Test
    void policyIterationStopsWhenItsPolicyIsStable() {
        SolveOptions tooFine = DEFAULTS.withMethod(Method.POLICY_ITERATION).withTolerance(1e-300);
        Solution found = Planner.solve(Catalog.create("riverswim"), Criterion.discounted(0.9), tooFine);
        assertThat(found.status()).isEqualTo(Status.PRECISION_LIMIT);
        assertThat(found.iterations()).isLessThan(12);
    }
}
