package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.builder.IntervalModelBuilder;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Worst cases with known answers, where sweeps or the centre's graph would mislead. */
class RobustCasesTest {
    private static BitSet set(int... states) {
        BitSet set = new BitSet();
        IntStream.of(states).forEach(set::set);
        return set;
    }

    private static void assertValue(Model model, Criterion criterion, double expected) {
        Solution found = Planner.solve(model, criterion);
        assertThat(found.converged()).as("%s: %s", criterion, found).isTrue();
        assertThat(found.value()).isCloseTo(expected, within(found.errorBound() + 1e-14 * Math.abs(expected)));
    }

    private static void assertChances(Model model, int goal, double least, double most) {
        assertValue(model, Criterion.reach(set(goal)).robust(), least);
        assertValue(model, Criterion.reach(set(goal)).robust().minimized(), most);
    }

    /** State 0 loops, or moves to 1 or 2, which both go to the goal 3. */
    private static Model loop(double mostLooping) {
        return IntervalModelBuilder.of(4, 1)
                .transition(0, 0, 0, 0, mostLooping, 0)
                .transition(0, 0, 1, 0, 0.6, 0)
                .transition(0, 0, 2, 0, 0.6, 0)
                .transition(1, 0, 3, 1, 1, 0)
                .transition(2, 0, 3, 1, 1, 0)
                .build();
    }

    @Test
    void natureRemovesEdgesOnlyWhereTheOthersHaveRoom() {
        assertChances(loop(1), 3, 0, 1);
        assertChances(loop(1 - 1e-12), 3, 1, 1);
    }

    @Test
    void roundingLeavesNoEdge() {
        Model model = IntervalModelBuilder.of(3, 1)
                .transition(0, 0, 0, 0, 0.7, 0)
                .transition(0, 0, 1, 0, 0.3, 0)
                .transition(0, 0, 2, 0, 0.5, 0)
                .transition(1, 0, 0, 1, 1, 0)
                .build();
        assertChances(model, 2, 0, 1);
        Model tenth = ModelBuilder.of(2, 1)
                .transition(0, 0, 0, 0.9)
                .transition(0, 0, 1, 0.1)
                .build();
        assertValue(tenth, Criterion.reach(set(1)).robust(0.2), 0);
        assertValue(tenth, Criterion.reach(set(1)).robust(0.1999), 1);
    }

    /** Nature picks between 1, which rarely wins, and 2, which rarely loses. Their values differ by less than any bound. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-3, 1e-13, 1e-30})
    void rareExitsDecide(double rare) {
        Model model = IntervalModelBuilder.of(5, 1)
                .transition(0, 0, 1, 0.25, 0.6, 0)
                .transition(0, 0, 2, 0, 1, 0)
                .transition(1, 0, 0, 0, 1, 0)
                .transition(1, 0, 3, rare, rare, 0)
                .transition(2, 0, 0, 0, 1, 0)
                .transition(2, 0, 4, rare, rare, 0)
                .build();
        assertChances(model, 3, 0.25, 0.6);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-4, 0.01, 0.2})
    void aLongWalkIsAGamblersRuin(double doubt) {
        int length = 2000;
        IntervalModelBuilder builder = IntervalModelBuilder.of(length + 1, 1);
        for (int state = 1; state < length; state++) {
            builder.transition(state, 0, state - 1, 0.5 - doubt, 0.5 + doubt, 0)
                    .transition(state, 0, state + 1, 0.5 - doubt, 0.5 + doubt, 0);
        }
        Model model = builder.build();
        Solution least = Planner.solve(model, Criterion.reach(set(length)).robust());
        Solution most = Planner.solve(model, Criterion.reach(set(0)).robust().minimized());
        assertThat(least.converged() && most.converged()).isTrue();
        double odds = (0.5 - doubt) / (0.5 + doubt);
        for (int state = 0; state <= length; state++) {
            double ruin = (1 - Math.pow(odds, length - state)) / (1 - Math.pow(odds, length));
            assertThat(least.value(state)).isCloseTo(1 - ruin, within(least.errorBound() + 1e-11));
            assertThat(most.value(state)).isCloseTo(ruin, within(most.errorBound() + 1e-11));
        }
    }

    /** All of state 0's successors are worth a half, but nature cannot keep to the loop. */
    @Test
    void manyTiedSuccessorsMakeNoLoop() {
        int peers = 30;
        IntervalModelBuilder builder = IntervalModelBuilder.of(peers + 3, 1).transition(0, 0, 0, 0, 0.5, 0);
        for (int peer = 1; peer <= peers; peer++) {
            builder.transition(0, 0, peer, 0, 0.1, 0)
                    .transition(peer, 0, peers + 1, 0.5, 0.5, 0)
                    .transition(peer, 0, peers + 2, 0.5, 0.5, 0);
        }
        assertChances(builder.build(), peers + 1, 0.5, 0.5);
    }

    /** Earning 1 in state 0, which nature leaves with 0.3 and returns to with 0.1. */
    @ParameterizedTest
    @ValueSource(doubles = {1, 1e-4})
    void aDiscountNearOneNeedsFewIterations(double pace) {
        double discount = 0.99999;
        double leave = 0.3 * pace;
        double back = 0.1 * pace;
        Model model = IntervalModelBuilder.of(2, 1)
                .transition(0, 0, 0, 0, 1, 1)
                .transition(0, 0, 1, 0, leave, 1)
                .transition(1, 0, 0, back, 0.5, 0)
                .transition(1, 0, 1, 0, 1, 0)
                .build();
        double gap = 1 - discount;
        Criterion criterion = Criterion.discounted(discount).robust();
        assertValue(model, criterion, (gap + discount * back) / (gap * (gap + discount * (leave + back))));
        assertThat(Planner.solve(model, criterion).iterations()).isLessThan(100);
    }

    @Test
    void intervalsMayDifferByStep() {
        Model model = IntervalModelBuilder.of(2, 1)
                .step(0)
                .transition(0, 0, 0, 0.5, 1, 0)
                .transition(0, 0, 1, 0, 0.5, 0)
                .step(1)
                .transition(0, 0, 0, 0.25, 1, 8)
                .transition(0, 0, 1, 0, 1, 0)
                .build();
        assertValue(model, Criterion.finiteHorizon(2).robust(), 1);
        assertValue(model, Criterion.finiteHorizon(2).robust().withTerminalValues(new double[] {0, 16}), 4);
    }

    @Test
    void severalDiscountsAreEachRobust() {
        Model model = Catalog.create("garnet:states=2000,actions=3,branching=4");
        List<Criterion> criteria = IntStream.range(5, 10)
                .mapToObj(tenths -> Criterion.discounted(tenths / 10.0).robust(0.2))
                .toList();
        assertThat(Planner.solveEach(model, criteria, SolveOptions.defaults())
                        .getLast()
                        .values())
                .isEqualTo(Planner.solve(model, criteria.getLast()).values());
    }

    @Test
    void aStartAmongTheTargetsNeedsNoRows() {
        assertValue(loop(1), Criterion.reach(set(0, 1, 2)).robust(), 1);
        assertValue(loop(1), Criterion.reach(set()).robust().minimized(), 0);
    }

    @Test
    void anInterruptLeavesATrueBound() {
        Thread.currentThread().interrupt();
        Solution found = Planner.solve(loop(1), Criterion.reach(set(3)).robust().minimized());
        assertThat(Thread.interrupted()).isTrue();
        assertThat(found.value()).isCloseTo(1, within(found.errorBound()));
    }

    @Test
    void intervalsWithoutADistributionAreRefusedByRow() {
        Labels names = Labels.of(List.of("ok", "worn"));
        assertThatThrownBy(() -> IntervalModelBuilder.of(2, 1)
                        .stateLabels(names)
                        .transition(1, 0, 0, 0.6, 1, 0)
                        .transition(1, 0, 1, 0.5, 1, 0)
                        .build())
                .isInstanceOf(InvalidModelException.class)
                .hasMessageContainingAll("worn", "lower bounds sum to 1.1");
        assertThatThrownBy(() -> IntervalModelBuilder.of(2, 1)
                        .stateLabels(names)
                        .transition(1, 0, 0, 0, 0.9, 0)
                        .build())
                .hasMessageContainingAll("worn", "upper bounds sum to 0.9");
        assertThatThrownBy(() -> IntervalModelBuilder.of(2, 1).transition(1, 0, 0, 0.6, 0.5, 0))
                .hasMessageContaining("[0.6, 0.5]");
    }

    @Test
    void whatHasNoMeaningIsRefused() {
        Model forest = Catalog.create("forest:states=3");
        Criterion discounted = Criterion.discounted(0.9);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Criterion.average().robust())
                .withMessageContaining("average");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> discounted.robust(2.5))
                .withMessageContaining("radius");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> discounted.avoiding(set(1)))
                .withMessageContaining("avoided");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Planner.solve(forest, Criterion.reach(set(1)).avoiding(set(3))))
                .withMessageContaining("avoided state 3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Planner.solve(forest, discounted.robust()))
                .withMessageContaining("no intervals");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Planner.solve(loop(1), discounted.robust(0.1)))
                .withMessageContaining("has intervals");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Planner.solve(
                        forest, discounted.robust(0.1), SolveOptions.defaults().withMethod(Method.GAUSS_SEIDEL)))
                .withMessageContaining("gauss-seidel");
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Planner.evaluate(forest, Criterion.reach(set(2)).robust(0.1), Policy.of(new int[] {5, 0, 0})))
                .withMessageContaining("not available");
    }
}
