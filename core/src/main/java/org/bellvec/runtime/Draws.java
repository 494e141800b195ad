package org.bellvec.runtime;

import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** Samplers that use {@link StrictMath} alone, unlike those of the JDK and Commons RNG, so every JVM gives the same bits. */
public final class Draws {
    /** Below this mean, a binomial is drawn by inversion. */
    private static final double SMALL_MEAN = 10;

    private Draws() {}

    /** Standard normal, by the polar method. */
    public static double gaussian(RandomGenerator random) {
        while (true) {
            double x = 2 * random.nextDouble() - 1;
            double y = 2 * random.nextDouble() - 1;
            double square = x * x + y * y;
            if (square > 0 && square < 1) {
                return x * Math.sqrt(-2 * StrictMath.log(square) / square);
            }
        }
    }

    /** Exponential with mean 1, by inversion. */
    public static double exponential(RandomGenerator random) {
        return -StrictMath.log1p(-random.nextDouble());
    }

    /** Gamma with scale 1, by Marsaglia and Tsang's method. */
    public static double gamma(double shape, RandomGenerator random) {
        return gamma(shape, Draws::gaussian, random);
    }

    static double gamma(double shape, ToDoubleFunction<RandomGenerator> normal, RandomGenerator random) {
        if (shape < 1) {
            return gamma(shape + 1, normal, random) * StrictMath.pow(1 - random.nextDouble(), 1 / shape);
        }
        double d = shape - 1.0 / 3;
        double c = 1 / Math.sqrt(9 * d);
        while (true) {
            double x = normal.applyAsDouble(random);
            double root = 1 + c * x;
            double v = root * root * root;
            double u = random.nextDouble();
            if (v > 0
                    && (u < 1 - 0.0331 * x * x * x * x
                            || StrictMath.log(u) < x * x / 2 + d * (1 - v + StrictMath.log(v)))) {
                return d * v;
            }
        }
    }

    public static double beta(double alpha, double beta, RandomGenerator random) {
        double first = gamma(alpha, random);
        return first / (first + gamma(beta, random));
    }

    /** An index with the probability that it holds. */
    public static int index(double[] probabilities, RandomGenerator random) {
        double left = random.nextDouble();
        int chosen = 0;
        for (int i = 0; i < probabilities.length && left >= 0; i++) {
            chosen = probabilities[i] > 0 ? i : chosen;
            left -= probabilities[i];
        }
        return chosen;
    }

    /** A symmetric Dirichlet draw. */
    public static double[] dirichlet(int size, double concentration, RandomGenerator random) {
        double[] weights = new double[size];
        double sum = 0;
        for (int i = 0; i < size; i++) {
            weights[i] = Math.max(Double.MIN_NORMAL, gamma(concentration, random));
            sum += weights[i];
        }
        for (int i = 0; i < size; i++) {
            weights[i] /= sum;
        }
        return weights;
    }

    /** In expected constant time, for up to 2⁵³ trials. */
    public static long binomial(long trials, double p, RandomGenerator random) {
        if (p > 0.5) {
            return trials - binomial(trials, Math.max(0, 1 - p), random);
        }
        double n = (double) trials;
        return (long) (n * p < SMALL_MEAN ? byInversion(n, p, random) : byRejection(n, p, random));
    }

    private static double byInversion(double n, double p, RandomGenerator random) {
        double left = random.nextDouble();
        double mass = StrictMath.exp(n * StrictMath.log1p(-p));
        double k = 0;
        while (left >= mass && k < n && mass > 0) {
            left -= mass;
            k++;
            mass *= (n - k + 1) / k * p / (1 - p);
        }
        return k;
    }

    /** Hörmann's transformed rejection with squeeze (BTRS). */
    private static double byRejection(double n, double p, RandomGenerator random) {
        double spread = Math.sqrt(n * p * (1 - p));
        double b = 1.15 + 2.53 * spread;
        double a = -0.0873 + 0.0248 * b + 0.01 * p;
        double mode = Math.floor((n + 1) * p);
        while (true) {
            double u = random.nextDouble() - 0.5;
            double v = random.nextDouble();
            double edge = 0.5 - Math.abs(u);
            double k = Math.floor((2 * a / edge + b) * u + n * p + 0.5);
            if (edge >= 0.07 && v <= 0.92 - 4.2 / b) {
                return k;
            }
            double height = v * (2.83 + 5.1 / b) * spread / (a / (edge * edge) + b);
            if (k >= 0 && k <= n && StrictMath.log(height) <= logMassRatio(n, p, k, mode)) {
                return k;
            }
        }
    }

    /** ln(P(k)/P(mode)), arranged so that nothing large cancels. */
    private static double logMassRatio(double n, double p, double k, double mode) {
        return (mode + 0.5) * StrictMath.log1p((mode - k) / (k + 1))
                + (n - mode + 0.5) * StrictMath.log1p((k - mode) / (n - k + 1))
                + (k - mode) * StrictMath.log((n - k + 1) * p / ((k + 1) * (1 - p)))
                + stirlingError(mode)
                + stirlingError(n - mode)
                - stirlingError(k)
                - stirlingError(n - k);
    }

    /** ln k! − ((k + ½)ln(k + 1) − (k + 1) + ½ln 2π). */
    private static double stirlingError(double k) {
        double x = k + 1;
        if (k < 10) {
            return stirlingError(x) + (x + 0.5) * StrictMath.log1p(1 / x) - 1;
        }
        return (1.0 / 12 - (1.0 / 360 - 1.0 / 1260 / (x * x)) / (x * x)) / x;
    }
}
