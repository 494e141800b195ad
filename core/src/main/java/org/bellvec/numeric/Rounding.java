package org.bellvec.numeric;

/** What every error bound assumes about doubles. */
public final class Rounding {
    /** The largest relative error of one rounding. */
    public static final double ROUNDOFF = 0x1p-53;

    /** Leaves room to add and subtract values and bounds without overflow. */
    public static final double LARGEST_VALUE = 1e300;

    /** How far a stored probability may be from the given one, as a share: it is parsed, rescaled, and summed with its repeats. */
    public static final double PROBABILITY_ERROR = 3 * ROUNDOFF;

    /** One {@link #ROUNDOFF} of this is the spacing of the subnormal numbers. */
    private static final double SMALLEST_SCALE = 2 * Double.MIN_NORMAL;

    private Rounding() {}

    /** The size that a number's rounding error is a share of. It is |x|, unless x is so small that it has lost digits. */
    public static double scale(double x) {
        return Math.max(Math.abs(x), SMALLEST_SCALE);
    }

    /** Holds a value that has passed {@link #LARGEST_VALUE} a little beyond it, where arithmetic on it is still finite. */
    public static double saturate(double value) {
        return Math.clamp(value, -4 * LARGEST_VALUE, 4 * LARGEST_VALUE);
    }
}
