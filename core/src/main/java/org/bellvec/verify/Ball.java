package org.bellvec.verify;

/**
 * A mutable number that lies within a radius of the sum of two doubles. Every rounding is either caught exactly, by Knuth's two-sum
 * and Dekker's product, or added to the radius. After an overflow its ends are infinite.
 */
final class Ball {
    /** Above this, the rounding error of a product is itself a double. */
    private static final double SAFE_PRODUCT = 0x1p-960;

    private double high;
    private double low;
    private double radius;

    static Ball of(double value) {
        return new Ball().add(value);
    }

    Ball clear() {
        high = 0;
        low = 0;
        radius = 0;
        return this;
    }

    Ball add(double term) {
        double lost = errorOfSum(high, term);
        high += term;
        widen(Math.abs(errorOfSum(low, lost)));
        low += lost;
        return this;
    }

    Ball add(Dyadic term) {
        Dyadic rest = term;
        for (int part = 0; part < 2 && Double.isFinite(high); part++) {
            double leading = rest.approximation();
            add(leading);
            rest = Double.isFinite(leading) ? rest.minus(Dyadic.of(leading)) : rest;
        }
        widen(rest.signum() == 0 ? 0 : 2 * Math.abs(rest.approximation()) + 4 * Double.MIN_VALUE);
        return this;
    }

    Ball addProduct(double a, double b) {
        if (a != 0 && b != 0) {
            double product = a * b;
            add(product).add(errorOfProduct(a, b));
            widen(Math.abs(product) < SAFE_PRODUCT ? Double.MIN_VALUE : 0);
        }
        return this;
    }

    Ball addProduct(Ball other, double factor) {
        widen(other.radius == 0 || factor == 0 ? 0 : Math.nextUp(other.radius * Math.abs(factor)));
        return addProduct(other.high, factor).addProduct(other.low, factor);
    }

    Ball addProduct(Ball other, Ball factor) {
        widen(factor.radius == 0 ? 0 : Math.nextUp(factor.radius * Math.max(other.above(), -other.below())));
        return addProduct(other, factor.high).addProduct(other, factor.low);
    }

    /** The divisor is known to be above 0. */
    Ball divide(Ball divisor) {
        double least = divisor.below();
        if (!(least > 0)) {
            throw new Rejection("it would divide by a number that may be 0");
        }
        double quotient = (high + low) / least;
        addProduct(divisor, -quotient);
        double remainder = high + low;
        double correction = remainder / least;
        addProduct(divisor, -correction);
        double left = Math.max(above(), -below());
        clear().add(quotient).add(correction);
        widen(left == 0 ? 0 : Math.nextUp(left / least));
        return this;
    }

    /** The factor raises a normal sum by at least one place, without a branch. A subnormal sum is exact. */
    private void widen(double amount) {
        radius = (radius + amount) * (1 + 0x1p-52);
    }

    double above() {
        return sumAbove(high, sumAbove(low, radius));
    }

    double below() {
        return -sumAbove(-high, sumAbove(-low, radius));
    }

    /** No less than a + b. */
    static double sumAbove(double a, double b) {
        double sum = a + b;
        if (Double.isFinite(sum)) {
            return errorOfSum(a, b) <= 0 ? sum : Math.nextUp(sum);
        }
        return Double.POSITIVE_INFINITY;
    }

    /** A fused multiply-add serves only where the halves could overflow or underflow, since it is very slow on a processor without one. */
    static double errorOfProduct(double a, double b) {
        double product = a * b;
        double size = Math.abs(product);
        if (!(size >= SAFE_PRODUCT && size + Math.abs(a) + Math.abs(b) <= 1 / SAFE_PRODUCT)) {
            return a == 0 || b == 0 ? product : Math.fma(a, b, -product);
        }
        double highA = upperHalf(a);
        double highB = upperHalf(b);
        return (((highA * highB - product) + highA * (b - highB)) + (a - highA) * highB) + (a - highA) * (b - highB);
    }

    private static double upperHalf(double value) {
        double scaled = (0x1p27 + 1) * value;
        return scaled - (scaled - value);
    }

    private static double errorOfSum(double a, double b) {
        double sum = a + b;
        double taken = sum - a;
        return (a - (sum - taken)) + (b - taken);
    }
}
