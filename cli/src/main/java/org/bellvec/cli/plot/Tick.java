package org.bellvec.cli.plot;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bellvec.cli.report.Words;

/** A mark on an axis. */
record Tick(double value, String label) {
    private static final int MOST_STEPS = 10;

    /** Multiples of 1, 2 or 5 times a power of ten, from one end to the other. */
    static List<Tick> round(double low, double high, boolean whole) {
        if (!(high > low)) {
            return high == low ? List.of(new Tick(low, Words.brief(low))) : List.of();
        }
        double least = Math.max((high - low) / MOST_STEPS, whole ? 1 : Math.ulp(high - low));
        int power = (int) Math.floor(Math.log10(least));
        double leading = least / Math.pow(10, power);
        BigDecimal step = BigDecimal.valueOf(leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10, -power);
        List<Tick> ticks = new ArrayList<>();
        BigDecimal at =
                BigDecimal.valueOf(low).divide(step, 0, RoundingMode.CEILING).multiply(step);
        for (; at.compareTo(BigDecimal.valueOf(high)) <= 0; at = at.add(step)) {
            BigDecimal shown = at.stripTrailingZeros();
            ticks.add(new Tick(at.doubleValue(), Math.abs(power) < 9 ? shown.toPlainString() : shown.toString()));
        }
        return ticks;
    }

    static boolean areWhole(double[] values) {
        return Arrays.stream(values).allMatch(value -> Double.isNaN(value) || value == Math.rint(value));
    }
}
