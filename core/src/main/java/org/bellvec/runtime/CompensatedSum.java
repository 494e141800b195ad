package org.bellvec.runtime;

/** A sum whose error is one rounding of the result, plus terms of second order, however many addends it has. */
public final class CompensatedSum {
    private double sum;
    private double lost;

    public void add(double addend) {
        double next = sum + addend;
        double taken = next - sum;
        lost += (sum - (next - taken)) + (addend - taken);
        sum = next;
    }

    public double value() {
        return Double.isFinite(sum) ? sum + lost : sum;
    }
}
