package org.bellvec.builder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.bellvec.model.InvalidModelException;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.junit.jupiter.api.Test;

class StateSpaceTest {
    private record Stake(int coins) {}

    /** Bets one coin on a fair toss until it has none or ten. */
    private static void gamble(Stake stake, int action, StateSpace.Visitor<Stake> visitor) {
        if (action == 1) {
            visitor.visit(new Stake(stake.coins + 1), 0.5, stake.coins == 9 ? 1 : 0, stake.coins == 9);
            visitor.visit(new Stake(stake.coins - 1), 0.5, 0, stake.coins == 1);
            visitor.visit(new Stake(-100), 0, 0, false);
        }
    }

    @Test
    void findsTheReachableStatesAndTheirValues() {
        StateSpace<Stake> space = StateSpace.explore(new Stake(3), 2, 11, StateSpaceTest::gamble);
        Solution solution = Planner.solve(space.model(), Criterion.total());
        assertThat(space.model().states()).isEqualTo(11);
        assertThat(space.state(0)).isEqualTo(new Stake(3));
        assertThat(space.indexOf(new Stake(-100))).isEmpty();
        assertThat(space.model().actionCount(0, space.indexOf(new Stake(10)).orElseThrow()))
                .isZero();
        for (int coins = 1; coins < 10; coins++) {
            assertThat(solution.value(space.indexOf(new Stake(coins)).orElseThrow()))
                    .isCloseTo(coins / 10.0, within(1e-6));
        }
    }

    @Test
    void refusesMoreStatesThanTheLimit() {
        assertThatThrownBy(() -> StateSpace.explore(new Stake(3), 2, 10, StateSpaceTest::gamble))
                .hasMessageContaining("limit of 10 states");
    }

    @Test
    void namesTheStateOfABadRow() {
        assertThatThrownBy(() -> StateSpace.<String>explore(
                        "a", 1, 9, (state, _, visitor) -> visitor.visit("b", state.equals("b") ? 0.5 : 1, 0, false)))
                .isInstanceOf(InvalidModelException.class)
                .hasMessageEndingWith("sum to 0.5, not 1. That state is b");
    }
}
