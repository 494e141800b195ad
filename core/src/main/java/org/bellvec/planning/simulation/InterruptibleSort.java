package org.bellvec.planning.simulation;

import java.util.Arrays;
import org.bellvec.runtime.Interrupted;

/** Sorts as {@link Arrays#sort(double[])} does, which takes seconds on a long array and cannot be stopped. */
public final class InterruptibleSort {
    private static final int LONGEST_AT_ONCE = 1 << 22;

    private InterruptibleSort() {}

    public static void sort(double[] values) {
        sort(values, 0, values.length, LONGEST_AT_ONCE);
    }

    /** Quicksort's three-way splits (Dijkstra 1976), until the parts are short. */
    public static void sort(double[] values, int from, int to, int longest) {
        if (to - from <= longest) {
            Arrays.sort(values, from, to);
            return;
        }
        Interrupted.check();
        double pivot = values[(from + to) >>> 1];
        int below = from;
        int above = to;
        for (int at = from; at < above; ) {
            double value = values[at];
            int order = Double.compare(value, pivot);
            int place = order < 0 ? below++ : order > 0 ? --above : at;
            values[at] = values[place];
            values[place] = value;
            at += order > 0 ? 0 : 1;
        }
        sort(values, from, below, longest);
        sort(values, above, to, longest);
    }
}
