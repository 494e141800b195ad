package org.bellvec.simd;

import java.util.concurrent.atomic.LongAdder;

/**
 * What is known about the actions that did not win. A state's leader keeps winning while the values have drifted by less than
 * its margin, and no action is worth more than its reward plus the ceiling. A sweep that skips by these gives the same bits.
 */
public final class Margins {
    private final int[] leaders;
    private final double[] safeUntil;
    private final LongAdder rivalsRead = new LongAdder();
    private double drift;
    private double rounding;
    private double ceiling;

    public Margins(int paddedStates) {
        leaders = new int[paddedStates];
        safeUntil = new double[paddedStates];
    }

    /**
     * Readies the next sweep.
     *
     * @param moreDrift the most that one action can have gained on another since the last
     * @param highestFuture the discount times the highest value that the sweep can read
     * @param error a bound on the rounding error of any action's value in this one
     */
    public void advance(double moreDrift, double highestFuture, double error) {
        drift = Math.nextUp(drift + moreDrift);
        rounding = 2 * error + 4 * Math.ulp(drift);
        ceiling = highestFuture + 2 * error;
        rivalsRead.reset();
    }

    /** How many rows the latest sweep read, apart from the leaders'. */
    public long rivalsRead() {
        return rivalsRead.sum();
    }

    void countRivals(int count) {
        rivalsRead.add(count);
    }

    double ceiling() {
        return ceiling;
    }

    boolean holds(int state, int leader) {
        return safeUntil[state] > drift + rounding && leaders[state] == leader;
    }

    void set(int state, int leader, double margin) {
        leaders[state] = leader;
        safeUntil[state] = (drift - rounding) + margin;
    }
}
