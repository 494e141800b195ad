package org.bellvec.runtime;

/** A sum whose error is one rounding of the result, plus terms of second order, however many addends it has. */
public final class CompensatedSum {
    private double sum;
    private double lost;

    /** The exact rounding error of a + b, by Knuth's two-sum. */
    public static double errorOfSum(double a, double b) {
        double sum = a + b;
        double taken = sum - a;
        return (a - (sum - taken)) + (b - taken);
    }

    public void add(double addend) {
        lost += errorOfSum(sum, addend);
        sum += addend;
    }

    /** What plain additions would have given. */
    public double plain() {
        return sum;
    }

    /** What those would have lost. */
    public double lost() {
        return lost;
    }

    public void clear() {
        sum = 0;
        lost = 0;
    }

    public double value() {
        return Double.isFinite(sum) ? sum + lost : sum;
    }
}
