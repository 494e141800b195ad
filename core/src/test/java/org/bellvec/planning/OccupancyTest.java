package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.testing.ExactChain;
import org.bellvec.testing.PolicyChain;
import org.bellvec.testing.Ratio;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A pair's weight is the value of rewards that pay 1 for it alone, which exact fractions give. */
class OccupancyTest {
    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void weightsAreWithinTheirBound(long seed) {
        Table table = Table.random(seed, 5, 2, 0);
        Policy policy = Policy.random(table.randomChances(0, new Random(seed)));
        double discount = new double[] {0.125, 0.9, 0.999999}[(int) (seed % 3)];
        check(table, policy, Criterion.discounted(discount), _ -> false, chain -> chain.discounted(Ratio.of(discount)));
        check(table, policy, Criterion.average(), _ -> false, ExactChain::gain);
        check(table, policy, Criterion.total(), _ -> false, chain -> chain.total(1));
        BitSet last = new BitSet();
        last.set(table.states - 1);
        check(table, policy, Criterion.reach(last), last::get, chain -> chain.total(1));
        check(table, policy, Criterion.reach(new BitSet()).avoiding(last), last::get, chain -> chain.total(1));
    }

    private static void check(
            Table table, Policy policy, Criterion criterion, IntPredicate stops, Function<ExactChain, Ratio[]> values) {
        Occupancy found = Occupancy.of(table.toModel(), criterion, policy);
        double errors = 0;
        double total = 1;
        for (int pair = 0; pair < table.states * table.actions; pair++) {
            int state = pair / table.actions;
            int action = pair % table.actions;
            Ratio exact = values.apply(
                            PolicyChain.of(table, policy, stops, (s, a, _) -> s == state && a == action ? 1 : 0))[0];
            double weight = found.weight(0, state, action);
            if (exact.isInfinite() || exact.sign() == 0) {
                assertThat(weight).as("%s", criterion).isEqualTo(exact.toDouble());
            } else {
                errors += Math.abs(exact.minus(Ratio.of(weight)).toDouble());
                total += weight;
            }
        }
        assertThat(found.errorBound()).as("%s", criterion).isBetween(errors, 1e-9 * total);
    }

    @ParameterizedTest
    @CsvSource({
        "'garnet:states=22000,actions=2,branching=5', 0.99",
        "'garnet:states=1500,actions=2,branching=5', 1",
        "grid:size=40, 0.9999"
    })
    void weightsOfALargeModelGiveItsValue(String name, double discount) {
        try (Model model = Catalog.create(name)) {
            Criterion criterion = discount == 1 ? Criterion.average() : Criterion.discounted(discount);
            Solution best =
                    Planner.solve(model, criterion, SolveOptions.defaults().withTolerance(1e-8));
            Occupancy found = Occupancy.of(model, criterion, best.policy());
            assertThat(found.errorBound()).isLessThan(1e-7);
            assertThat(found.expectation(model::reward))
                    .isCloseTo(best.value(), within(found.errorBound() + 3 * best.errorBound()));
        }
    }

    @Test
    void theSearchForClosedClassesKeepsNoNativeMemory() {
        try (Model model = Catalog.create("forest:states=500")) {
            Policy policy = Planner.solve(model, Criterion.average()).policy();
            long before = NativeMemory.liveBytes();
            Occupancy.of(model, Criterion.average(), policy);
            assertThat(NativeMemory.liveBytes()).isLessThanOrEqualTo(before);
        }
    }
}
