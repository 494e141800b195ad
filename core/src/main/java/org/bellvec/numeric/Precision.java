package org.bellvec.numeric;

import java.math.BigInteger;
import org.bellvec.runtime.Cost;

/**
 * A kind of arithmetic: doubles, double-doubles, or binary floats of some length with an unbounded exponent.
 *
 * @param bits an operation errs by at most 2<sup>−bits</sup> of its result, plus {@link #underflow}
 */
public record Precision(int bits) {
    public static final Precision DOUBLE = new Precision(53);
    public static final Precision DOUBLE_DOUBLE = new Precision(100);

    private static final int FIRST_LONG_FLOAT = 256;

    /** About twice the digits. */
    public Precision next() {
        return isDouble() ? DOUBLE_DOUBLE : new Precision(Math.max(FIRST_LONG_FLOAT, 2 * bits));
    }

    public boolean isDouble() {
        return equals(DOUBLE);
    }

    /** Whether it is done in software, where nothing overflows and an operation's cost grows with its digits. */
    public boolean isLong() {
        return bits >= FIRST_LONG_FLOAT;
    }

    /** Exact, for a finite value. */
    public Real of(double value) {
        if (isLong()) {
            return BigFloat.of(value, bits);
        }
        return isDouble() ? new PlainDouble(value) : new DoubleDouble(value, 0);
    }

    public Real powerOfTwo(int exponent) {
        return isLong() ? new BigFloat(BigInteger.ONE, exponent, bits) : of(Math.scalb(1.0, exponent));
    }

    /** Far more than an operation can lose to underflow. */
    public Real underflow() {
        return of(isLong() ? 0 : 0x1p-960);
    }

    /** Filled with zeros. */
    public Reals newVector(int length) {
        if (isLong()) {
            return new BigFloat.Vector(length, of(0));
        }
        return isDouble() ? Reals.over(new double[length]) : new DoubleDouble.Vector(length);
    }

    /** What a multiply-add costs, beside 1 for a transition that a kernel reads. */
    public double cost() {
        double words = (double) bits / Long.SIZE;
        return isLong() ? words * words + 4 * words + 64 : isDouble() ? Cost.INDEXED : 6 * Cost.INDEXED;
    }

    /** What an entry of a vector takes. */
    public long bytes() {
        if (isLong()) {
            return 96L + bits / Byte.SIZE;
        }
        return isDouble() ? Double.BYTES : 2 * Double.BYTES;
    }
}
