package org.bellvec.backup;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.io.Serializable;
import org.bellvec.simd.Change;

/**
 * What error bounds need to know about a step's rows.
 *
 * @param longestRow the most outcomes of any (state, action)
 * @param sumError a bound on how far any row's exact sum is from 1
 * @param lowestReward the lowest reward of any transition
 * @param highestReward the highest reward of any transition
 * @param cancellation the largest Σp|r| − |Σpr| of any row, which is 0 unless a row has rewards of both signs
 * @param canEnd whether there is a terminal state or a transition that ends the episode
 */
public record RowFacts(
        int longestRow, double sumError, double lowestReward, double highestReward, double cancellation, boolean canEnd)
        implements Serializable {
    /** Terms up to this many times the size of their sums cost a bound little. */
    public static final double MOST_CANCELLING = 16;

    /** What holds for the rows of both. */
    public RowFacts union(RowFacts other) {
        if (longestRow == 0 || other.longestRow == 0) {
            // Only terminal states have no rows, and they have no rewards either.
            RowFacts rows = longestRow == 0 ? other : this;
            return new RowFacts(
                    rows.longestRow, rows.sumError, rows.lowestReward, rows.highestReward, rows.cancellation, true);
        }
        return new RowFacts(
                Math.max(longestRow, other.longestRow),
                Math.max(sumError, other.sumError),
                Math.min(lowestReward, other.lowestReward),
                Math.max(highestReward, other.highestReward),
                Math.max(cancellation, other.cancellation),
                canEnd || other.canEnd);
    }

    /** For the same rows when they are summed with this many more roundings, and this much more error in their sums. */
    public RowFacts withRoundings(int more, double moreSumError) {
        return new RowFacts(
                longestRow + more, sumError + moreSumError, lowestReward, highestReward, cancellation, canEnd);
    }

    /**
     * For the same rows when a backup adds the terms of a reward one by one, in so many additions. Terms can cancel, so their sizes
     * count in place of their sum's.
     *
     * @param positive a bound on the sum of any row's positive terms
     * @param negative the same for the size of its negative ones
     */
    public RowFacts withTermsApart(int additions, double positive, double negative) {
        double sizes = positive + negative;
        boolean dwarfed = sizes > MOST_CANCELLING * largestReward();
        return new RowFacts(
                longestRow + additions * (dwarfed || sizes == 0 ? 2 : (int) Math.ceil(sizes / largestReward())),
                sumError,
                dwarfed ? -negative : lowestReward,
                dwarfed ? positive : highestReward,
                cancellation + 2 * Math.min(positive, negative),
                canEnd);
    }

    /** The least change of a sweep. The end of an episode counts as a state whose value does not change. */
    public double lowestDelta(Change change) {
        return canEnd ? Math.min(change.lowestDelta(), 0) : change.lowestDelta();
    }

    public double highestDelta(Change change) {
        return canEnd ? Math.max(change.highestDelta(), 0) : change.highestDelta();
    }

    public double span(Change change) {
        return highestDelta(change) - lowestDelta(change);
    }

    public double largestReward() {
        return Math.max(Math.abs(lowestReward), Math.abs(highestReward));
    }

    /** The relative error of a row's computed expectation. The spare roundings cover the reward and the discount. */
    public double relativeError() {
        return (longestRow + 6.0) * ROUNDOFF + sumError;
    }

    /**
     * Bounds the rounding error in any state's backup, optimal or under a deterministic policy.
     *
     * <p>Only a row that attains the result matters, and its reward is at most {@code before + after} in size. So a huge
     * penalty on an action that is never taken does not loosen the bound.
     *
     * @param before the largest absolute value that the backup read
     * @param after the largest absolute value that it gave
     */
    public double backupError(double before, double after) {
        double size = before + Math.min(largestReward(), before + after + cancellation);
        // Underflow loses less than the smallest normal number.
        return relativeError() * size + (before == 0 && largestReward() == 0 ? 0 : Double.MIN_NORMAL);
    }
}
