package org.bellvec.simd;

/** The range of a sweep's results and of their change. Minima and maxima do not depend on the order of merging. */
public final class Change {
    private double lowestDelta;
    private double highestDelta;
    private double lowestValue;
    private double highestValue;

    public Change() {
        clear();
    }

    public void clear() {
        lowestDelta = Double.POSITIVE_INFINITY;
        highestDelta = Double.NEGATIVE_INFINITY;
        lowestValue = Double.POSITIVE_INFINITY;
        highestValue = Double.NEGATIVE_INFINITY;
    }

    public void include(Change other) {
        include(other.lowestDelta, other.highestDelta, other.lowestValue, other.highestValue);
    }

    /** Adding 0.0 drops the sign of a zero, which would otherwise depend on the order of comparisons. */
    void include(double lowDelta, double highDelta, double lowValue, double highValue) {
        lowestDelta = Math.min(lowestDelta, lowDelta + 0.0);
        highestDelta = Math.max(highestDelta, highDelta + 0.0);
        lowestValue = Math.min(lowestValue, lowValue + 0.0);
        highestValue = Math.max(highestValue, highValue + 0.0);
    }

    public double lowestDelta() {
        return lowestDelta;
    }

    public double highestDelta() {
        return highestDelta;
    }

    public double lowestValue() {
        return lowestValue;
    }

    public double highestValue() {
        return highestValue;
    }

    public double largestValue() {
        return Math.max(Math.abs(lowestValue), Math.abs(highestValue));
    }

    public double largestDelta() {
        return Math.max(Math.abs(lowestDelta), Math.abs(highestDelta));
    }
}
