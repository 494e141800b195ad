package org.bellvec.simd;

import java.util.function.DoubleConsumer;

/**
 * Sums a long row on vectors. Each entry is split into multiples of 2⁻⁴⁰, 2⁻⁸³ and 2⁻¹²⁶, whose sums are exact, and so are the same in
 * any order (Demmel and Nguyen 2013). One thread's.
 */
public sealed class ProbabilitySum permits VectorProbabilitySum {
    /** Adding one of these, and taking it off again, rounds to such a multiple. */
    static final double COARSE = 0x1p12;

    static final double MIDDLE = 0x1.8p-31;
    static final double FINE = 0x1.8p-74;
    /** So many multiples add up within 53 bits. */
    private static final int PIECE = 1024;

    double coarse;
    double middle;
    double fine;

    ProbabilitySum() {}

    /** For entries from 0 to below 2. It passes on the parts of their sum, but stops and returns false if an entry is 0. */
    public final boolean addUp(double[] entries, int count, DoubleConsumer parts) {
        for (int from = 0, to; from < count; from = to) {
            to = from + Math.min(PIECE, count - from);
            coarse = 0;
            middle = 0;
            fine = 0;
            if (!add(entries, from, to)) {
                return false;
            }
            parts.accept(coarse);
            parts.accept(middle);
            parts.accept(fine);
        }
        return true;
    }

    boolean add(double[] entries, int from, int to) {
        boolean positive = true;
        for (int i = from; i < to; i++) {
            double first = (entries[i] + COARSE) - COARSE;
            double rest = entries[i] - first;
            double second = (rest + MIDDLE) - MIDDLE;
            coarse += first;
            middle += second;
            fine += ((rest - second) + FINE) - FINE;
            positive &= entries[i] > 0;
        }
        return positive;
    }
}
