package org.bellvec.solver.bound;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.simd.Change;
import org.bellvec.solver.driver.Tolerance;

/**
 * Bounds the optimal gain of an end component (Odoni 1969). For any h it lies between the least and the greatest entry of
 * Th − h, and the greedy policy earns at least the least.
 */
public record OdoniBound(double lowest, double highest) {
    /** From a sweep whose rounding error is within the noise. */
    public static OdoniBound of(Change change, double noise) {
        return widened(change.lowestDelta(), change.highestDelta(), noise);
    }

    /** From ends that have this error, and a few roundings of their own. */
    public static OdoniBound widened(double lowest, double highest, double error) {
        double margin = error + 8 * ROUNDOFF * Math.max(-lowest, highest);
        return new OdoniBound(lowest - margin, highest + margin);
    }

    /** With h = 0, which is exact for a single state. It leaves the greedy pairs in {@code pairs}. */
    public static OdoniBound ofRewards(Graph graph, int[] pairs) {
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        Row row = new Row();
        for (int state = 0; state < graph.states(); state++) {
            double best = Double.NEGATIVE_INFINITY;
            for (int pair = graph.firstPair(state); pair < graph.firstPair(state + 1); pair++) {
                double reward = graph.read(pair, row).reward() / row.totalWeight();
                double error = 2 * row.rewardError(graph.weightError());
                highest = Math.max(highest, reward + error);
                if (reward - error > best) {
                    best = reward - error;
                    pairs[state] = pair;
                }
            }
            lowest = Math.min(lowest, best);
        }
        return widened(lowest, highest, 0);
    }

    public double middle() {
        return lowest / 2 + highest / 2;
    }

    /** Of the {@link #middle}. */
    public double error() {
        return highest / 2 - lowest / 2;
    }

    /** Of Th − h, with the rounding. */
    public double span() {
        return 2 * error();
    }

    /** The span to aim at, given the noise of a sweep. */
    public double targetSpan(Tolerance tolerance, double noise) {
        return Math.max(noise, tolerance.around(Math.abs(middle()), error())) / 2;
    }
}
