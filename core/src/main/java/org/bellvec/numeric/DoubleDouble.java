package org.bellvec.numeric;

import org.apache.commons.numbers.core.DD;
import org.bellvec.verify.Dyadic;

/** The unevaluated sum of two doubles. Commons Numbers does the arithmetic, and errs by at most 2⁻¹⁰⁴ of a result. */
record DoubleDouble(DD value) implements Real {
    DoubleDouble(double high, double low) {
        this(DD.ofSum(high, low));
    }

    @Override
    public Real plus(Real other) {
        return new DoubleDouble(value.add(((DoubleDouble) other).value));
    }

    @Override
    public Real minus(Real other) {
        return new DoubleDouble(value.subtract(((DoubleDouble) other).value));
    }

    @Override
    public Real times(Real other) {
        return new DoubleDouble(value.multiply(((DoubleDouble) other).value));
    }

    @Override
    public Real times(double factor) {
        return new DoubleDouble(value.multiply(factor));
    }

    @Override
    public Real dividedBy(Real divisor) {
        return new DoubleDouble(value.divide(((DoubleDouble) divisor).value));
    }

    @Override
    public Real abs() {
        return new DoubleDouble(value.abs());
    }

    @Override
    public double sign() {
        return value.isFinite() ? Math.signum(value.hi()) : Double.NaN;
    }

    @Override
    public Dyadic exactly() {
        return Dyadic.of(value.hi()).plus(Dyadic.of(value.lo()));
    }

    @Override
    public double doubleValue() {
        return value.doubleValue();
    }

    static final class Vector implements Reals {
        private final double[] high;
        private final double[] low;

        Vector(int length) {
            this(new double[length], new double[length]);
        }

        private Vector(double[] high, double[] low) {
            this.high = high;
            this.low = low;
        }

        @Override
        public int length() {
            return high.length;
        }

        @Override
        public Real get(int index) {
            return new DoubleDouble(high[index], low[index]);
        }

        @Override
        public void set(int index, Real entry) {
            high[index] = ((DoubleDouble) entry).value.hi();
            low[index] = ((DoubleDouble) entry).value.lo();
        }

        @Override
        public Reals copy() {
            return new Vector(high.clone(), low.clone());
        }
    }
}
