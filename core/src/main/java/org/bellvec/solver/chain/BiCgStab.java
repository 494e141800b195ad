package org.bellvec.solver.chain;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.RandomStream;
import org.bellvec.solver.driver.Budget;

/** Solves A·x = b by stabilised biconjugate gradients (van der Vorst 1992). */
public final class BiCgStab {
    public static final int VECTORS = 5;

    /** What an iteration costs for each entry, beside its two products. */
    public static final double COST = 8 * Cost.VECTOR;

    private final BiConsumer<double[], double[]> multiply;
    private final ToDoubleFunction<double[]> largest;
    private final double[] shadow;
    private final double[] residual;
    private final double[] direction;
    private final double[] directionImage;
    private final double[] residualImage;

    /**
     * For vectors of a length that four divides.
     *
     * @param multiply writes A times its first argument to its second
     * @param largest gives a vector's largest absolute entry
     */
    public BiCgStab(int length, BiConsumer<double[], double[]> multiply, ToDoubleFunction<double[]> largest) {
        this.multiply = multiply;
        this.largest = largest;
        shadow = new double[length];
        residual = new double[length];
        direction = new double[length];
        directionImage = new double[length];
        residualImage = new double[length];
        // The usual shadow, the first residual, is sparse when rewards are, and then breaks down at once.
        RandomStream random = new RandomStream(0, "shadow", 0);
        Arrays.setAll(shadow, _ -> random.nextDouble() - 0.5);
    }

    /** Where the caller puts b before a solve. */
    public double[] residual() {
        return residual;
    }

    /** Starts from x = 0. Returns whether no residual passes the target, as far as the recurrence can tell. */
    public boolean solve(double[] x, double target, long iterations, Budget budget) {
        Arrays.fill(x, 0);
        System.arraycopy(residual, 0, direction, 0, direction.length);
        double rho = dot(shadow, residual);
        for (long i = 0; i < iterations && !budget.isSpent(); i++) {
            budget.charge(COST * x.length);
            multiply.accept(direction, directionImage);
            double alpha = rho / dot(shadow, directionImage);
            if (!step(x, alpha, direction, directionImage) || isWithin(target)) {
                break;
            }
            multiply.accept(residual, residualImage);
            double omega = dot(residualImage, residual) / dot(residualImage, residualImage);
            if (!step(x, omega, residual, residualImage) || isWithin(target)) {
                break;
            }
            double nextRho = dot(shadow, residual);
            double beta = nextRho / rho * (alpha / omega);
            rho = nextRho;
            for (int state = 0; state < direction.length; state++) {
                direction[state] = residual[state] + beta * (direction[state] - omega * directionImage[state]);
            }
        }
        return isWithin(target);
    }

    /** Moves x along a vector, unless the step has broken down. */
    private boolean step(double[] x, double length, double[] along, double[] image) {
        if (!Double.isFinite(length)) {
            return false;
        }
        addScaled(x, length, along);
        addScaled(residual, -length, image);
        return true;
    }

    private boolean isWithin(double target) {
        return largest.applyAsDouble(residual) <= target;
    }

    public static void addScaled(double[] target, double factor, double[] vector) {
        for (int state = 0; state < target.length; state++) {
            target[state] += factor * vector[state];
        }
    }

    /** Four sums hide the latency of addition. */
    public static double dot(double[] a, double[] b) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        for (int i = 0; i < a.length; i += 4) {
            sum0 += a[i] * b[i];
            sum1 += a[i + 1] * b[i + 1];
            sum2 += a[i + 2] * b[i + 2];
            sum3 += a[i + 3] * b[i + 3];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }
}
