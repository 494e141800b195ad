package org.bellvec.numeric;

import java.math.BigInteger;
import java.util.Arrays;
import org.bellvec.runtime.Interrupted;
import org.bellvec.verify.Dyadic;

/** mantissa · 2<sup>exponent</sup>. It is binary because rounding is then a shift, where BigDecimal needs a division. */
record BigFloat(BigInteger mantissa, long exponent, int bits) implements Real {
    /** Results are cut off, and not rounded to the nearest, so they keep a few bits more than they promise. */
    private static final int GUARD_BITS = 3;

    private static final int FRACTION_BITS = 52;

    static BigFloat of(double value, int bits) {
        if (!Double.isFinite(value)) {
            throw new ArithmeticException(value + " has no exact form");
        }
        int exponent = Math.getExponent(value) - FRACTION_BITS;
        return new BigFloat(BigInteger.valueOf((long) Math.scalb(value, -exponent)), exponent, bits);
    }

    /** A pass over a model can take a minute in these numbers, so each operation stops for an interrupt. */
    private BigFloat rounded(BigInteger digits, long power) {
        Interrupted.check();
        int excess = Math.max(0, digits.bitLength() - bits - GUARD_BITS);
        return new BigFloat(digits.shiftRight(excess), power + excess, bits);
    }

    private long magnitude() {
        return exponent + mantissa.bitLength();
    }

    @Override
    public Real plus(Real other) {
        BigFloat that = (BigFloat) other;
        if (mantissa.signum() == 0 || that.mantissa.signum() == 0) {
            return mantissa.signum() == 0 ? that : this;
        }
        long lead = magnitude() - that.magnitude();
        if (Math.abs(lead) > bits + GUARD_BITS) {
            return lead > 0 ? this : that;
        }
        long lowest = Math.min(exponent, that.exponent);
        return rounded(
                mantissa.shiftLeft((int) (exponent - lowest))
                        .add(that.mantissa.shiftLeft((int) (that.exponent - lowest))),
                lowest);
    }

    @Override
    public Real minus(Real other) {
        BigFloat that = (BigFloat) other;
        return plus(new BigFloat(that.mantissa.negate(), that.exponent, bits));
    }

    @Override
    public Real times(Real other) {
        BigFloat that = (BigFloat) other;
        return rounded(mantissa.multiply(that.mantissa), exponent + that.exponent);
    }

    @Override
    public Real times(double factor) {
        return times(of(factor, bits));
    }

    @Override
    public Real dividedBy(Real divisor) {
        BigFloat that = (BigFloat) divisor;
        int shift = bits + GUARD_BITS + 1 + that.mantissa.bitLength() - mantissa.bitLength();
        return rounded(mantissa.shiftLeft(shift).divide(that.mantissa), exponent - shift - that.exponent);
    }

    @Override
    public Real abs() {
        return new BigFloat(mantissa.abs(), exponent, bits);
    }

    @Override
    public double sign() {
        return mantissa.signum();
    }

    @Override
    public Dyadic exactly() {
        return new Dyadic(mantissa, Math.toIntExact(exponent));
    }

    @Override
    public double doubleValue() {
        int excess = Math.max(0, mantissa.bitLength() - Long.SIZE);
        return Math.scalb(mantissa.shiftRight(excess).doubleValue(), Math.clamp(exponent + excess, -4096, 4096));
    }

    static final class Vector implements Reals {
        private final Real[] entries;

        Vector(int length, Real zero) {
            this(new Real[length]);
            Arrays.fill(entries, zero);
        }

        private Vector(Real[] entries) {
            this.entries = entries;
        }

        @Override
        public int length() {
            return entries.length;
        }

        @Override
        public Real get(int index) {
            return entries[index];
        }

        @Override
        public void set(int index, Real value) {
            entries[index] = value;
        }

        @Override
        public Reals copy() {
            return new Vector(entries.clone());
        }
    }
}
