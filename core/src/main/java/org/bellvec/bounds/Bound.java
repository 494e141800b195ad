package org.bellvec.bounds;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import org.bellvec.runtime.Require;

/**
 * A bound on the probability that the mean of n samples passes its expectation by ε or more. Immutable. An argument out
 * of range throws {@link IllegalArgumentException}.
 */
public final class Bound {
    private final Tail upper;
    private final Optional<Tail> both;

    Bound(Tail upper, Optional<Tail> both) {
        this.upper = upper;
        this.both = both;
    }

    /** The bound on a deviation in either direction. Markov's inequality has none, and refuses. */
    public Bound twoSided() {
        return new Bound(
                both.orElseThrow(() -> new IllegalArgumentException("Markov's inequality is one-sided only")), both);
    }

    /** The probability, at most 1, of a deviation of {@code epsilon} or more. */
    public double tail(long samples, double epsilon) {
        Require.count("number of samples", samples);
        Require.positive("epsilon", epsilon);
        return Math.min(1, upper.probability((double) samples, epsilon));
    }

    /** The least ε whose tail is at most δ; infinite if there is none. */
    public double radius(long samples, double delta) {
        Require.count("number of samples", samples);
        Require.probability("delta", delta);
        // Positive doubles are ordered as their bits are.
        long infinity = Double.doubleToLongBits(Double.POSITIVE_INFINITY);
        return Double.longBitsToDouble(
                least(infinity, bits -> upper.probability((double) samples, Double.longBitsToDouble(bits)) <= delta));
    }

    /** The least n whose tail at ε is at most δ; empty if no number that fits a {@code long} is enough. */
    public OptionalLong samples(double epsilon, double delta) {
        Require.positive("epsilon", epsilon);
        Require.probability("delta", delta);
        long samples = least(Long.MAX_VALUE, n -> upper.probability((double) n, epsilon) <= delta);
        return samples == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(samples);
    }

    /** The least number from 1 that passes a monotone test, or {@code limit} if none below it does. */
    private static long least(long limit, LongPredicate enough) {
        long low = 1;
        long high = limit;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (enough.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
