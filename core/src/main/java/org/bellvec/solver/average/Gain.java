package org.bellvec.solver.average;

import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.bound.OdoniBound;

/**
 * What is known of an end component's average reward.
 *
 * @param bound holds the optimal gain, and that of the policy
 * @param bias the policy's, relative to the first state. Nothing is proven about it.
 * @param pairs the policy
 * @param proof the biases that show each end of the bound
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Gain(OdoniBound bound, double[] bias, int[] pairs, Bracket proof) {
    /** The one with the smaller error; on a tie, the later. */
    Gain orBetter(Gain later) {
        return later.bound.error() <= bound.error() ? later : this;
    }
}
