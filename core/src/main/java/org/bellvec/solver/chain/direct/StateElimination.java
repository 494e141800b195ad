package org.bellvec.solver.chain.direct;

import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.runtime.Meter;
import org.bellvec.solver.driver.Resources;
import org.jspecify.annotations.Nullable;

/**
 * Gaussian elimination without subtraction (Grassmann, Taksar and Heyman 1985). A state is removed by sending whatever enters it
 * on to its successors. The weight of leaving it is the sum of those edges, and never 1 minus that of staying, so every entry
 * keeps its relative accuracy however rare the exits are.
 */
final class StateElimination {
    /** The product of two numbers above this does not underflow. */
    private static final double SAFE_FACTOR = 0x1p-500;

    private final FillPattern pattern;
    private final Precision precision;
    private final Meter meter;
    private final int states;
    /** The pattern's entries, and then one for what returns to a row's own state. */
    private final Reals weights;

    private final Reals leaving;
    private final Reals byRank;

    private StateElimination(FillPattern pattern, Precision precision, Meter meter) {
        this.meter = meter;
        this.pattern = pattern;
        this.precision = precision;
        states = pattern.order().length;
        weights = precision.newVector(pattern.entries() + 1);
        leaving = precision.newVector(states);
        byRank = precision.newVector(states + 1);
    }

    /** Null if some states never end the episode, as far as the precision can tell, or the thread is interrupted. */
    static @Nullable StateElimination of(
            Chain chain, Real endRate, FillPattern pattern, Precision precision, Resources resources) {
        StateElimination elimination = new StateElimination(pattern, precision, resources.meter());
        elimination.charge(pattern.work() + pattern.entries());
        int[] entryOf = new int[chain.states() + 1];

        for (int rank = 0; rank < chain.states(); rank++) {
            elimination.reduceRow(chain, endRate, rank, entryOf);
            if (!elimination.leaving.get(rank).exceeds(precision.underflow()) || resources.interrupted()) {
                return null;
            }
        }
        return elimination;
    }

    /** Replaces the row's edges to states that have gone by edges to where those lead. */
    private void reduceRow(Chain chain, Real endRate, int rank, int[] entryOf) {
        int[] columns = pattern.columns();
        int returned = pattern.entries();

        int end = pattern.firstEntry(rank + 1);
        for (int entry = pattern.firstEntry(rank); entry < end; entry++) {
            entryOf[columns[entry]] = entry;
        }
        entryOf[rank] = returned;
        weights.set(returned, precision.of(0));

        int state = pattern.order()[rank];
        for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
            weights.add(entryOf[pattern.rankOf(chain.target(edge))], precision.of(chain.weight(edge)));
        }
        for (int entry = pattern.firstEntry(rank); entry < pattern.firstLater(rank); entry++) {
            int gone = columns[entry];
            Real share = weights.get(entry).dividedBy(leaving.get(gone));
            weights.set(entry, share);
            weights.scatter(share, pattern.firstLater(gone), pattern.firstEntry(gone + 1), columns, entryOf);
        }
        weights.add(end - 1, endRate);
        for (int entry = pattern.firstLater(rank); entry < end; entry++) {
            leaving.add(rank, weights.get(entry));
        }
    }

    /** Counts work in its own precision. */
    private void charge(long multiplyAdds) {
        meter.charge(precision.cost() * (double) multiplyAdds);
    }

    Precision precision() {
        return precision;
    }

    FillPattern pattern() {
        return pattern;
    }

    /**
     * Solves the transposed equations in doubles: the expected visits to each state, given what flows into each from outside.
     *
     * @return whether every term was far from underflow, so that none lost its relative accuracy
     */
    boolean solveForwards(double[] inflow, double[] visits) {
        int[] order = pattern.order();
        int[] columns = pattern.columns();
        charge(pattern.entries());
        double[] flow = new double[states + 1];
        for (int rank = 0; rank < states; rank++) {
            flow[rank] = inflow[order[rank]];
        }
        boolean accurate = true;
        for (int rank = 0; rank < states; rank++) {
            flow[rank] /= leaving.get(rank).doubleValue();
            accurate &= passOn(flow, rank, pattern.firstLater(rank), pattern.firstEntry(rank + 1), columns);
        }
        for (int rank = states - 1; rank >= 0; rank--) {
            visits[order[rank]] = flow[rank];
            accurate &= passOn(flow, rank, pattern.firstEntry(rank), pattern.firstLater(rank), columns);
        }
        return accurate;
    }

    private boolean passOn(double[] flow, int rank, int from, int to, int[] columns) {
        double own = flow[rank];
        boolean accurate = own == 0 || own > SAFE_FACTOR;
        for (int entry = from; entry < to; entry++) {
            double weight = weights.get(entry).doubleValue();
            flow[columns[entry]] += own * weight;
            accurate &= weight == 0 || weight > SAFE_FACTOR;
        }
        return accurate;
    }

    /** Replaces the values. */
    void solve(Reals rewards, Reals values) {
        charge(pattern.entries());
        int[] order = pattern.order();
        int[] columns = pattern.columns();
        for (int rank = 0; rank < states; rank++) {
            Real own = rewards.get(order[rank]);
            byRank.set(rank, weights.dot(own, pattern.firstEntry(rank), pattern.firstLater(rank), columns, byRank));
        }
        for (int rank = states - 1; rank >= 0; rank--) {
            int beforeEnd = pattern.firstEntry(rank + 1) - 1;
            Real sum = weights.dot(byRank.get(rank), pattern.firstLater(rank), beforeEnd, columns, byRank);
            byRank.set(rank, sum.dividedBy(leaving.get(rank)));
            values.set(order[rank], byRank.get(rank));
        }
    }
}
