package org.bellvec.verify;

/** The sum of two doubles (Dekker 1971). An operation errs by less than 2⁻¹⁰² of its result, or for a sum of its larger term. */
record Wide(double high, double low) {
    static final Wide ZERO = of(0);

    static Wide of(double value) {
        return new Wide(value, 0);
    }

    private static Wide sum(double a, double b) {
        double sum = a + b;
        double part = sum - a;
        return new Wide(sum, (a - (sum - part)) + (b - part));
    }

    Wide plus(Wide other) {
        Wide highs = sum(high, other.high);
        return sum(highs.high, highs.low + (low + other.low));
    }

    Wide minus(Wide other) {
        return plus(new Wide(-other.high, -other.low));
    }

    Wide times(Wide other) {
        double product = high * other.high;
        return sum(product, Ball.errorOfProduct(high, other.high) + (high * other.low + low * other.high));
    }

    Wide over(Wide other) {
        double quotient = high / other.high;
        return sum(quotient, minus(other.times(of(quotient))).high / other.high);
    }
}
