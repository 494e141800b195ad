package org.bellvec.runtime;

/** The check that all given probabilities share. */
public final class Distributions {
    /** Enough for float32 data and for ten printed digits. */
    public static final double SUM_TOLERANCE = 1e-5;

    private Distributions() {}

    public static double checkedSum(double[] probabilities, String subject) {
        CompensatedSum total = new CompensatedSum();
        for (double probability : probabilities) {
            if (!(probability >= 0)) {
                throw new IllegalArgumentException(subject + " include " + probability);
            }
            total.add(probability);
        }
        double sum = total.value();
        if (!(Math.abs(sum - 1) <= SUM_TOLERANCE + probabilities.length * Math.ulp(1.0))) {
            throw new IllegalArgumentException(subject + " sum to " + sum + ", not 1");
        }
        return sum;
    }
}
