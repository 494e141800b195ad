package org.bellvec.numeric;

import org.bellvec.verify.Dyadic;

/** The processor's own arithmetic. */
record PlainDouble(double doubleValue) implements Real {
    @Override
    public Real plus(Real other) {
        return new PlainDouble(doubleValue + ((PlainDouble) other).doubleValue);
    }

    @Override
    public Real minus(Real other) {
        return new PlainDouble(doubleValue - ((PlainDouble) other).doubleValue);
    }

    @Override
    public Real times(Real other) {
        return times(((PlainDouble) other).doubleValue);
    }

    @Override
    public Real times(double factor) {
        return new PlainDouble(doubleValue * factor);
    }

    @Override
    public Real dividedBy(Real divisor) {
        return new PlainDouble(doubleValue / ((PlainDouble) divisor).doubleValue);
    }

    @Override
    public Dyadic exactly() {
        return Dyadic.of(doubleValue);
    }

    @Override
    public Real abs() {
        return new PlainDouble(Math.abs(doubleValue));
    }

    @Override
    public double sign() {
        return Double.isFinite(doubleValue) ? Math.signum(doubleValue) : Double.NaN;
    }

    static final class Vector implements Reals {
        private final double[] values;

        Vector(double[] values) {
            this.values = values;
        }

        @Override
        public int length() {
            return values.length;
        }

        @Override
        public Real get(int index) {
            return new PlainDouble(values[index]);
        }

        @Override
        public void set(int index, Real value) {
            values[index] = ((PlainDouble) value).doubleValue;
        }

        @Override
        public Reals copy() {
            return new Vector(values.clone());
        }

        @Override
        public void scatter(Real factor, int from, int to, int[] columns, int[] entryOf) {
            double scale = factor.doubleValue();
            for (int j = from; j < to; j++) {
                values[entryOf[columns[j]]] += scale * values[j];
            }
        }

        @Override
        public Real dot(Real start, int from, int to, int[] columns, Reals x) {
            double[] others = ((Vector) x).values;
            double sum = start.doubleValue();
            for (int j = from; j < to; j++) {
                sum += values[j] * others[columns[j]];
            }
            return new PlainDouble(sum);
        }
    }
}
