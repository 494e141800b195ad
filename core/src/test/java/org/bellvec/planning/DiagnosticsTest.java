package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.testing.Oracle;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DiagnosticsTest {
    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    private static Criterion criterion(int seed) {
        Criterion criterion =
                seed % 2 == 0 ? Criterion.discounted(0.8) : Criterion.finiteHorizon(5, seed % 4 == 1 ? 1 : 0.9);
        return seed % 3 == 0 ? criterion.minimized() : criterion;
    }

    @Test
    void occupancyFollowsTheChain() {
        Occupancy occupancy = Occupancy.of(Catalog.create("forest:states=3"), Criterion.finiteHorizon(3), (_, _) -> 0);
        assertThat(occupancy.weight(2, 0)).isCloseTo(0.1, within(1e-15));
        assertThat(occupancy.weight(2, 1)).isCloseTo(0.09, within(1e-15));
        assertThat(occupancy.weight(2, 2, 0)).isCloseTo(0.81, within(1e-15));
        assertThat(occupancy.weight(2, 2, 1)).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rewardsWeightedByOccupancyGiveTheValue(int seed) {
        Table table = Table.random(seed, 20, 3, 0);
        Model model = table.toModel();
        Policy policy = Policy.random(table.randomChances(0, new Random(seed)));
        Criterion criterion = criterion(seed);
        Oracle oracle = new Oracle(table, criterion.discount(), false);
        var exact = criterion.horizon().isPresent()
                ? oracle.finite(5, new double[table.states], policy::probability)[0][0]
                : oracle.discounted(policy::probability)[0];
        assertThat(Occupancy.of(model, criterion, policy).expectation(model::reward))
                .isCloseTo(exact.doubleValue(), within(1e-9));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theOptimumHasNoBellmanErrorAndAnyCandidateDecomposes(int seed) {
        Model model = Table.random(seed, 20, 3, seed % 4 == 1 ? 5 : 0).toModel();
        Criterion criterion = criterion(seed);
        Solution optimum =
                Planner.solve(model, criterion, SolveOptions.defaults().withTolerance(1e-12));
        assertThat(BellmanError.of(model, criterion, optimum).largest()).isLessThan(1e-8);

        ActionValues candidate = (step, state, action) -> 3 * Math.sin(seed + 1.0 + 7 * step + 3 * state + 11 * action);
        assertThat(BellmanError.of(model, criterion, candidate).largest()).isGreaterThan(1e-3);
        Decomposition decomposition = Decomposition.ofValue(model, criterion, candidate);
        assertThat(decomposition.total()).isCloseTo(decomposition.difference(), within(1e-8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theSimulationLemmaHoldsInBothForms(int seed) {
        Model model = Catalog.create("garnet:states=12,actions=2,branching=3,seed=" + seed);
        Model other = Catalog.create("dense:states=12,actions=2,seed=" + seed);
        Policy policy = (_, state) -> state % 2;
        Decomposition forth = Decomposition.ofSimulation(model, other, criterion(seed), policy);
        Decomposition back = Decomposition.ofSimulation(other, model, criterion(seed), policy);
        assertThat(Math.abs(forth.difference())).isGreaterThan(1e-4);
        assertThat(forth.total()).isCloseTo(forth.difference(), within(1e-10));
        assertThat(back.total()).isCloseTo(-forth.difference(), within(1e-10));
    }
}
