package org.bellvec.offline;

import java.util.OptionalDouble;

/** A policy's estimated value, with an interval at the level 1 − δ. Immutable. */
public final class ValueEstimate {
    private final double value;
    private final double low;
    private final double high;
    private final OptionalDouble effectiveSampleSize;

    ValueEstimate(double value, double low, double high, OptionalDouble effectiveSampleSize) {
        this.value = value;
        this.low = low;
        this.high = high;
        this.effectiveSampleSize = effectiveSampleSize;
    }

    /** The estimate. */
    public double value() {
        return value;
    }

    /** The interval's lower end. */
    public double low() {
        return low;
    }

    /** Its upper end. */
    public double high() {
        return high;
    }

    /** (Σw)²/Σw² over the episodes' importance weights, if it uses them. */
    public OptionalDouble effectiveSampleSize() {
        return effectiveSampleSize;
    }

    @Override
    public String toString() {
        return value + " in [" + low + ", " + high + "]";
    }
}
