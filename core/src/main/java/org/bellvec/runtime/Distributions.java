package org.bellvec.runtime;

import java.util.function.Supplier;

/** The check that all given probabilities share. */
public final class Distributions {
    /** Enough for float32 data and for ten printed digits. */
    public static final double SUM_TOLERANCE = 1e-5;

    /** A probability this little below 0 is what rounding leaves of 1 − p − q, and counts as 0. */
    public static final double DUST = 1e-12;

    private Distributions() {}

    /** Whether a sum of this many probabilities is within the tolerance of 1, once its own rounding is allowed for. */
    public static boolean sumsToOne(double sum, int terms, double tolerance) {
        return Math.abs(sum - 1) <= tolerance + terms * Math.ulp(1.0);
    }

    /** Whether probabilities with this compensated sum leave nothing for another outcome, but for their own rounding. */
    public static boolean leavesNothing(double sum) {
        return sum >= 1 - Math.ulp(1.0);
    }

    public static double checkedSum(double[] probabilities, String subject) {
        return checkedSum(probabilities, () -> subject);
    }

    public static double checkedSum(double[] probabilities, Supplier<String> subject) {
        CompensatedSum total = new CompensatedSum();
        for (double probability : probabilities) {
            if (!(probability >= 0)) {
                throw new IllegalArgumentException(subject.get() + " include " + probability);
            }
            total.add(probability);
        }
        double sum = total.value();
        if (!sumsToOne(sum, probabilities.length, SUM_TOLERANCE)) {
            throw new IllegalArgumentException(subject.get() + " sum to " + sum + ", not 1");
        }
        return sum;
    }
}
