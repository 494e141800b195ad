package org.bellvec.testing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import org.bellvec.testing.Table.Outcome;

/** Textbook answers in 60-digit arithmetic, from a {@link Table}. It shares no code with the library. */
public final class Oracle {
    /** The probability of an action. */
    @FunctionalInterface
    public interface Chances {
        double of(int step, int state, int action);
    }

    private static final MathContext DIGITS = new MathContext(60);
    private static final BigDecimal CLEAR_GAIN = new BigDecimal("1e-40");

    private final Table table;
    private final BigDecimal discount;
    private final int sign;

    public Oracle(Table table, double discount, boolean minimize) {
        this.table = table;
        this.discount = new BigDecimal(discount);
        sign = minimize ? -1 : 1;
    }

    public static double distance(BigDecimal exact, double computed) {
        return exact.subtract(new BigDecimal(computed)).abs().doubleValue();
    }

    public BigDecimal q(int step, int state, int action, BigDecimal[] next) {
        BigDecimal sum = BigDecimal.ZERO;
        for (Outcome outcome : table.rows(step, state).get(action)) {
            BigDecimal future = outcome.done() ? BigDecimal.ZERO : discount.multiply(next[outcome.next()]);
            sum = sum.add(new BigDecimal(outcome.probability()).multiply(future.add(new BigDecimal(outcome.reward()))));
        }
        return sum.round(DIGITS);
    }

    /** Values by step, under the policy, or optimal if it is null. */
    public BigDecimal[][] finite(int horizon, double[] terminalValues, Chances policy) {
        BigDecimal[][] values = new BigDecimal[horizon + 1][table.states];
        Arrays.setAll(values[horizon], state -> new BigDecimal(terminalValues[state]));
        for (int step = horizon - 1; step >= 0; step--) {
            for (int state = 0; state < table.states; state++) {
                BigDecimal value = null;
                for (int action : table.rows(step, state).keySet()) {
                    BigDecimal q = q(step, state, action, values[step + 1]);
                    if (policy != null) {
                        BigDecimal share = q.multiply(new BigDecimal(policy.of(step, state, action)));
                        value = value == null ? share : value.add(share);
                    } else if (value == null || sign * q.subtract(value).signum() > 0) {
                        value = q;
                    }
                }
                values[step][state] = value == null ? BigDecimal.ZERO : value;
            }
        }
        return values;
    }

    /** Solves (I − γP)V = r by elimination. The matrix is diagonally dominant, so it needs no pivoting. */
    public BigDecimal[] discounted(Chances policy) {
        int n = table.states;
        BigDecimal[][] system = new BigDecimal[n][n + 1];
        for (int state = 0; state < n; state++) {
            BigDecimal[] row = system[state];
            Arrays.fill(row, BigDecimal.ZERO);
            row[state] = BigDecimal.ONE;
            for (int action : table.rows(0, state).keySet()) {
                for (Outcome outcome : table.rows(0, state).get(action)) {
                    BigDecimal weight =
                            new BigDecimal(policy.of(0, state, action)).multiply(new BigDecimal(outcome.probability()));
                    row[n] = row[n].add(weight.multiply(new BigDecimal(outcome.reward())), DIGITS);
                    if (!outcome.done()) {
                        row[outcome.next()] = row[outcome.next()].subtract(weight.multiply(discount), DIGITS);
                    }
                }
            }
        }
        for (int pivot = 0; pivot < n; pivot++) {
            for (int row = 0; row < n; row++) {
                if (row != pivot && system[row][pivot].signum() != 0) {
                    BigDecimal factor = system[row][pivot].divide(system[pivot][pivot], DIGITS);
                    for (int column = pivot; column <= n; column++) {
                        system[row][column] =
                                system[row][column].subtract(factor.multiply(system[pivot][column]), DIGITS);
                    }
                }
            }
        }
        BigDecimal[] values = new BigDecimal[n];
        Arrays.setAll(values, state -> system[state][n].divide(system[state][state], DIGITS));
        return values;
    }

    /** Howard's policy iteration. */
    public BigDecimal[] discountedOptimum() {
        int[] policy = new int[table.states];
        Arrays.setAll(
                policy,
                state -> table.rows(0, state).isEmpty()
                        ? -1
                        : table.rows(0, state).firstKey());
        while (true) {
            BigDecimal[] values = discounted((_, state, action) -> policy[state] == action ? 1 : 0);
            BigDecimal margin = Arrays.stream(values)
                    .map(BigDecimal::abs)
                    .reduce(BigDecimal.ZERO, BigDecimal::add)
                    .multiply(CLEAR_GAIN);
            boolean changed = false;
            for (int state = 0; state < table.states; state++) {
                BigDecimal best = values[state];
                for (int action : table.rows(0, state).keySet()) {
                    BigDecimal q = q(0, state, action, values);
                    if (q.subtract(best).multiply(BigDecimal.valueOf(sign)).compareTo(margin) > 0) {
                        best = q;
                        policy[state] = action;
                        changed = true;
                    }
                }
            }
            if (!changed) {
                return values;
            }
        }
    }

    /** The best start value over every deterministic policy of a finite horizon. */
    public BigDecimal bruteForce(int horizon) {
        return bruteForce(new int[horizon * table.states], 0, horizon);
    }

    private BigDecimal bruteForce(int[] policy, int cell, int horizon) {
        if (cell == policy.length) {
            Chances chances = (step, state, action) -> policy[step * table.states + state] == action ? 1 : 0;
            return finite(horizon, new double[table.states], chances)[0][0];
        }
        var actions = table.rows(cell / table.states, cell % table.states).keySet();
        BigDecimal best = null;
        for (int action : actions.isEmpty() ? List.of(-1) : actions) {
            policy[cell] = action;
            BigDecimal value = bruteForce(policy, cell + 1, horizon);
            best = best == null || sign * value.subtract(best).signum() > 0 ? value : best;
        }
        return best;
    }
}
