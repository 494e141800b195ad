package org.bellvec.testing;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.bellvec.model.Policy;

/** The exact chain that a policy makes of a stationary table. Episodes that end go to one more state, the last. */
public final class PolicyChain {
    /** What an outcome pays. */
    @FunctionalInterface
    public interface Payment {
        double of(int state, int action, Table.Outcome outcome);
    }

    private PolicyChain() {}

    /** An episode also ends in a state where it {@code stops}. */
    public static ExactChain of(Table table, Policy policy, IntPredicate stops, Payment payment) {
        int end = table.states;
        Ratio[][] chances = new Ratio[end + 1][end + 1];
        Ratio[] rewards = new Ratio[end + 1];
        Arrays.fill(rewards, Ratio.ZERO);
        for (int state = 0; state <= end; state++) {
            Arrays.fill(chances[state], Ratio.ZERO);
            if (state == end || stops.test(state) || table.rows(0, state).isEmpty()) {
                chances[state][end] = Ratio.ONE;
                continue;
            }
            Ratio drawn = Ratio.ZERO;
            for (int action : table.rows(0, state).keySet()) {
                drawn = drawn.plus(Ratio.of(policy.probability(0, state, action)));
            }
            for (int action : table.rows(0, state).keySet()) {
                List<Table.Outcome> row = table.rows(0, state).get(action);
                Ratio sum = row.stream()
                        .map(outcome -> Ratio.of(outcome.probability()))
                        .reduce(Ratio.ZERO, Ratio::plus);
                Ratio share = Ratio.of(policy.probability(0, state, action)).dividedBy(drawn.times(sum));
                for (Table.Outcome outcome : row) {
                    Ratio chance = share.times(Ratio.of(outcome.probability()));
                    int next = outcome.done() ? end : outcome.next();
                    chances[state][next] = chances[state][next].plus(chance);
                    rewards[state] = rewards[state].plus(chance.times(Ratio.of(payment.of(state, action, outcome))));
                }
            }
        }
        return new ExactChain(chances, rewards);
    }
}
