package org.bellvec.simd;

/** Level-one operations on a range of vectors, in loops that the compiler vectorises or that hide their latency. */
public final class Blas {
    private Blas() {}

    public static void addScaled(double[] target, double factor, double[] vector, int from, int to) {
        for (int i = from; i < to; i++) {
            target[i] += factor * vector[i];
        }
    }

    public static void add(double[] target, double amount, int from, int to) {
        for (int i = from; i < to; i++) {
            target[i] += amount;
        }
    }

    public static double sum(double[] vector, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += vector[i];
        }
        return sum;
    }

    public static double dot(double[] a, double[] b, int from, int to) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            sum0 = Fma.of(a[i], b[i], sum0);
            sum1 = Fma.of(a[i + 1], b[i + 1], sum1);
            sum2 = Fma.of(a[i + 2], b[i + 2], sum2);
            sum3 = Fma.of(a[i + 3], b[i + 3], sum3);
        }
        for (; i < to; i++) {
            sum0 = Fma.of(a[i], b[i], sum0);
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    /** The largest absolute value, or NaN if there is one. */
    public static double largest(double[] vector, int from, int to) {
        double most = 0;
        for (int i = from; i < to; i++) {
            most = Math.max(most, Math.abs(vector[i]));
        }
        return most;
    }
}
