package org.bellvec.verify;

import java.math.BigInteger;

/** An exact number, mantissa · 2<sup>exponent</sup>. Sums and products never round. Compare by {@link #compareTo}. */
public record Dyadic(BigInteger mantissa, int exponent) implements Comparable<Dyadic> {
    public static final Dyadic ZERO = of(0);
    public static final Dyadic ONE = of(1);

    private static final int FRACTION_BITS = 52;

    public static Dyadic of(double value) {
        if (!Double.isFinite(value)) {
            throw new Rejection("it meets the number " + value);
        }
        int exponent = value == 0 ? 0 : Math.getExponent(value) - FRACTION_BITS;
        return new Dyadic(BigInteger.valueOf((long) Math.scalb(value, -exponent)), exponent);
    }

    public Dyadic plus(Dyadic other) {
        if (signum() == 0 || other.signum() == 0) {
            return signum() == 0 ? other : this;
        }
        int lowest = Math.min(exponent, other.exponent);
        return new Dyadic(
                mantissa.shiftLeft(exponent - lowest).add(other.mantissa.shiftLeft(other.exponent - lowest)), lowest);
    }

    public Dyadic minus(Dyadic other) {
        return plus(other.negated());
    }

    public Dyadic times(Dyadic other) {
        return new Dyadic(mantissa.multiply(other.mantissa), exponent + other.exponent);
    }

    public Dyadic negated() {
        return new Dyadic(mantissa.negate(), exponent);
    }

    public Dyadic min(Dyadic other) {
        return compareTo(other) <= 0 ? this : other;
    }

    public Dyadic max(Dyadic other) {
        return compareTo(other) >= 0 ? this : other;
    }

    public int signum() {
        return mantissa.signum();
    }

    @Override
    public int compareTo(Dyadic other) {
        return minus(other).signum();
    }

    /** Within two units in the last place, or infinite. */
    double approximation() {
        int excess = Math.max(0, mantissa.bitLength() - Long.SIZE);
        return Math.scalb(mantissa.shiftRight(excess).doubleValue(), exponent + excess);
    }
}
