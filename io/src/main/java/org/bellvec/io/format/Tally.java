package org.bellvec.io.format;

import java.util.Arrays;
import org.bellvec.runtime.Memory;

/** Sums by index, which take no memory until one differs from 0. */
public final class Tally {
    private double[] sums = {};

    public void add(int index, double amount) {
        if (amount != 0) {
            if (index >= sums.length) {
                sums = Arrays.copyOf(sums, Memory.grownCapacity("The rewards", index + 1L, Double.BYTES));
            }
            sums[index] += amount;
        }
    }

    public double get(int index) {
        return index < sums.length ? sums[index] : 0;
    }
}
