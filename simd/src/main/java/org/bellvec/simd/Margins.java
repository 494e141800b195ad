package org.bellvec.simd;

/**
 * By how much each state's best action led when its actions were last compared. While the values have drifted by less than
 * that, the same action still wins, and a sweep that reads it alone gives the same bits.
 */
public final class Margins {
    private final int[] leaders;
    private final double[] safeUntil;
    private double drift;
    private double rounding;

    public Margins(int paddedStates) {
        leaders = new int[paddedStates];
        safeUntil = new double[paddedStates];
    }

    /**
     * Readies the next sweep.
     *
     * @param moreDrift the most that one action can have gained on another since the last
     * @param error a bound on the rounding error of any action's value in this one
     */
    public void advance(double moreDrift, double error) {
        drift = Math.nextUp(drift + moreDrift);
        rounding = 2 * error + 4 * Math.ulp(drift);
    }

    boolean holds(int state) {
        return safeUntil[state] > drift + rounding;
    }

    int leader(int state) {
        return leaders[state];
    }

    void set(int state, int leader, double margin) {
        leaders[state] = leader;
        safeUntil[state] = (drift - rounding) + margin;
    }
}
