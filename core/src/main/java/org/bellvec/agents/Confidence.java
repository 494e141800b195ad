package org.bellvec.agents;

import org.bellvec.simd.Bonus;

/**
 * How much a practical preset doubts a pair that was tried n times in t episodes. In place of ln(1/δ) it has
 *
 * <pre>L = floor + growth·ln⁺(t/n)</pre>
 *
 * which stays low for a pair in use and grows without limit for a neglected one, as in MOSS (Audibert and Bubeck, 2009).
 * Episodes are counted, and not the state's visits, so that a state behind a neglected action is doubted too.
 *
 * @param tail the weight of the radius's 1/n term, which covers outcomes that have not been seen yet
 */
record Confidence(double floor, double growth, double tail) {
    /** Tuned, and shared by the optimistic agents. It proves nothing. */
    static final Confidence PRACTICAL = new Confidence(0.1, 1.2, 1);

    /** The factor of {@link #hope}. It was tuned too. */
    private static final double HOPE = 2;

    private static final double LN_2 = StrictMath.log(2);

    /** ln x to within 0.006, for x ≥ 1. It is rising, the same on every JVM, and far cheaper than {@link StrictMath#log}. */
    static double roughLog(double x) {
        long bits = Double.doubleToRawLongBits(x);
        double fraction = (double) (bits & ((1L << 52) - 1)) * 0x1p-52;
        return LN_2 * ((double) ((bits >> 52) - 1023) + fraction * (1.346 - 0.346 * fraction));
    }

    /**
     * The most that the state after a surprise is hoped to be worth. An upside of u costs each of k pairs about uL in regret,
     * so hoping for the cap would cost kHL even where one reward is all there is. This hope costs the returns of about √t·L
     * episodes in all, and reaches the cap in the end.
     *
     * @param estimate the highest value without bonuses
     */
    static double hope(double estimate, double share) {
        return estimate + share * (estimate > 1 ? estimate : 1);
    }

    /** By how much the {@link #hope} exceeds the estimate. */
    static double hopedShare(long episodes, long pairs) {
        return HOPE * Math.sqrt((double) episodes) / (double) Math.max(1, pairs);
    }

    /** Makes a kernel's bonus this {@link #radius}. */
    void setUp(Bonus bonus) {
        bonus.floor = floor;
        bonus.growth = growth;
        bonus.tail = tail;
        bonus.observed = 1;
    }

    /** L, from ln t and ln n. */
    double logTerm(double logEpisodes, double logVisits) {
        return floor + growth * positivePart(logEpisodes - logVisits);
    }

    /**
     * The upper radius of a mean, in Bernstein's form.
     *
     * @param upside how far above the mean an outcome could lie
     * @param rate L/n
     */
    double radius(double variance, double upside, double rate) {
        return Math.sqrt(2 * variance * rate) + tail * positivePart(upside) * rate;
    }

    /** Cheaper in vector loops than {@link Math#max}, which has NaN and −0 to mind. */
    static double positivePart(double x) {
        return 0.5 * (x + Math.abs(x));
    }
}
