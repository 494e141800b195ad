package org.bellvec.offline;

import java.util.Arrays;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Memory;
import org.bellvec.tabular.ValueRange;

/**
 * Value iteration with a {@link PessimisticBackup}. Whatever the log does not show has the lowest possible value. Without a
 * horizon it rises from that value, so it is a lower bound wherever it stops.
 */
final class PessimisticSweeps {
    /** As a share of the range of the values. */
    private static final double TOLERANCE = 1e-7;

    private static final int MOST_SWEEPS = 20_000_000;

    private final Counts counts;
    private final ValueRange range;
    private final PessimisticBackup backup;

    @FunctionalInterface
    private interface StateBackup {
        double of(int step, int state, double[] later, double laterFloor);
    }

    PessimisticSweeps(Counts counts, ValueRange range, PessimisticBackup backup) {
        this.counts = counts;
        this.range = range;
        this.backup = backup;
    }

    /** A tie, as between pairs that are both at the floor, goes to the one logged more often. */
    Policy optimize() {
        int steps = Math.max(1, range.horizon());
        Memory.requireHeap("The policy", steps * (8.0 * counts.states() + 48));
        int[][] actions = new int[steps][counts.states()];
        Arrays.stream(actions).forEach(row -> Arrays.fill(row, Policy.NO_ACTION));
        iterate((step, state, later, laterFloor) -> {
            int best = counts.firstPair[state];
            double highest = Double.NEGATIVE_INFINITY;
            for (int pair = best; pair < counts.firstPair[state + 1]; pair++) {
                double q = backup.q(pair, later, laterFloor);
                if (q > highest || (q == highest && counts.ofPair[pair] > counts.ofPair[best])) {
                    highest = q;
                    best = pair;
                }
            }
            actions[step][state] = counts.action[best];
            return highest;
        });
        return range.horizon() == 0 ? Policy.of(actions[0]) : Policy.of(actions);
    }

    /** The values at the first step, with the range's sign. */
    double[] evaluate(Policy policy) {
        return iterate((step, state, later, laterFloor) -> {
            double sum = 0;
            double unlogged = 1;
            for (int pair = counts.firstPair[state]; pair < counts.firstPair[state + 1]; pair++) {
                double chance = policy.probability(step, state, counts.action[pair]);
                sum += chance > 0 ? chance * backup.q(pair, later, laterFloor) : 0;
                unlogged -= chance;
            }
            return unlogged == 0 ? sum : sum + unlogged * range.floor(step);
        });
    }

    private double[] iterate(StateBackup rule) {
        double[] values = new double[counts.states()];
        if (range.horizon() > 0) {
            for (int step = range.horizon() - 1; step >= 0; step--) {
                sweep(rule, step, values.clone(), values);
            }
            return values;
        }
        Arrays.fill(values, range.floor(0));
        double size = Math.max(Math.abs(range.floor(0)), Math.abs(range.cap(0)));
        double goal =
                Math.max(TOLERANCE * (range.cap(0) - range.floor(0)) * (1 - range.discount()), 4 * Math.ulp(size));
        double rise = Double.POSITIVE_INFINITY;
        for (int i = 0; rise > goal; i++) {
            if (i == MOST_SWEEPS) {
                throw new IllegalArgumentException("At a discount of " + range.discount()
                        + ", the fit has not settled after " + MOST_SWEEPS + " sweeps. Give a lower one, or a horizon");
            }
            rise = sweep(rule, 0, values, values);
        }
        return values;
    }

    /** Returns the largest rise. */
    private double sweep(StateBackup rule, int step, double[] later, double[] values) {
        Interrupted.check();
        double floor = range.floor(step);
        double laterFloor = range.floor(step + 1);
        double rise = 0;
        for (int state = 0; state < values.length; state++) {
            double value = counts.hasPairs(state) ? Math.max(floor, rule.of(step, state, later, laterFloor)) : floor;
            rise = Math.max(rise, value - values[state]);
            values[state] = value;
        }
        return rise;
    }
}
