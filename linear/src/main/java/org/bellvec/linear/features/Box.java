package org.bellvec.linear.features;

import java.util.Arrays;

/** The region that a feature map covers. */
public final class Box {
    private static final int MOST_FEATURES = 1 << 24;

    private final double[] lowest;
    private final double[] highest;

    public Box(double[] lowest, double[] highest) {
        this.lowest = lowest.clone();
        this.highest = highest.clone();
        boolean valid = lowest.length == highest.length && lowest.length > 0;
        for (int i = 0; valid && i < lowest.length; i++) {
            valid = lowest[i] <= highest[i] && Double.isFinite(highest[i] - lowest[i]);
        }
        if (!valid) {
            throw new IllegalArgumentException("A box needs finite ends in order for each coordinate, not "
                    + Arrays.toString(lowest) + " and " + Arrays.toString(highest));
        }
    }

    int coordinates() {
        return lowest.length;
    }

    /** The nearest point of the box, scaled to the unit cube. */
    double[] unit(double[] state) {
        if (state.length != lowest.length) {
            throw new IllegalArgumentException(
                    "The state " + Arrays.toString(state) + " should have " + lowest.length + " coordinates");
        }
        double[] unit = new double[state.length];
        for (int i = 0; i < unit.length; i++) {
            if (!Double.isFinite(state[i])) {
                throw new IllegalArgumentException("The state " + Arrays.toString(state) + " is not finite");
            }
            double width = highest[i] - lowest[i];
            unit[i] = width == 0 ? 0 : Math.clamp((state[i] - lowest[i]) / width, 0, 1);
        }
        return unit;
    }

    /** The points of some grids that have this many along each coordinate. */
    int gridPoints(int grids, double along) {
        double points = grids * StrictMath.pow(along, lowest.length);
        if (points > MOST_FEATURES) {
            throw new IllegalArgumentException("On " + lowest.length + " coordinates that makes more than "
                    + MOST_FEATURES + " features. Take fewer along each, or random-fourier");
        }
        return (int) points;
    }
}
