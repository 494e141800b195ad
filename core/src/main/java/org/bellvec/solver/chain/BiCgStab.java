package org.bellvec.solver.chain;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.RandomStream;
import org.bellvec.runtime.Team;
import org.bellvec.solver.driver.Budget;

/** Solves A·x = b by stabilised biconjugate gradients (van der Vorst 1992). Its sums are taken by chunks, so they do not depend on the threads. */
public final class BiCgStab {
    public static final int VECTORS = 5;

    /** What an iteration costs for each entry, beside its two products. */
    public static final double COST = 6 * Cost.VECTOR;

    private static final int CHUNK = 4096;

    private final Team team;
    private final BiConsumer<double[], double[]> multiply;
    private final ToDoubleFunction<double[]> size;
    private final double[] shadow;
    private final double[] residual;
    private final double[] direction;
    private final double[] directionImage;
    private final double[] residualImage;

    /** By chunk. */
    private final double[] sums;

    @FunctionalInterface
    private interface Pass {
        double over(int from, int to);
    }

    /**
     * For vectors of a length that four divides.
     *
     * @param multiply writes A times its first argument to its second
     * @param size measures a residual
     */
    public BiCgStab(int length, Team team, BiConsumer<double[], double[]> multiply, ToDoubleFunction<double[]> size) {
        this.team = team;
        this.multiply = multiply;
        this.size = size;
        shadow = new double[length];
        residual = new double[length];
        direction = new double[length];
        directionImage = new double[length];
        residualImage = new double[length];
        sums = new double[Math.ceilDiv(length, CHUNK)];
        // The usual shadow, the first residual, is sparse when rewards are, and then breaks down at once.
        RandomStream random = new RandomStream(0, "shadow", 0);
        for (int i = 0; i < length; i++) {
            shadow[i] = random.nextDouble() - 0.5;
        }
    }

    /** Where the caller puts b before a solve. */
    public double[] residual() {
        return residual;
    }

    /** Starts from x = 0. Returns whether the residual's size is within the target, as far as the recurrence can tell. */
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
            sum((from, to) -> turn(beta, omega, from, to));
        }
        return isWithin(target);
    }

    /** Moves x along a vector, unless the step has broken down. */
    private boolean step(double[] x, double length, double[] along, double[] image) {
        if (!Double.isFinite(length)) {
            return false;
        }
        sum((from, to) -> {
            addScaled(x, length, along, from, to);
            addScaled(residual, -length, image, from, to);
            return 0;
        });
        return true;
    }

    private double turn(double beta, double omega, int from, int to) {
        for (int i = from; i < to; i++) {
            direction[i] = residual[i] + beta * (direction[i] - omega * directionImage[i]);
        }
        return 0;
    }

    private boolean isWithin(double target) {
        return size.applyAsDouble(residual) <= target;
    }

    private double sum(Pass pass) {
        team.run(
                sums.length,
                (chunk, _) ->
                        sums[chunk] = pass.over(chunk * CHUNK, (int) Math.min(shadow.length, (chunk + 1L) * CHUNK)));
        double total = 0;
        for (double part : sums) {
            total += part;
        }
        return total;
    }

    public static void addScaled(double[] target, double factor, double[] vector, int from, int to) {
        for (int i = from; i < to; i++) {
            target[i] += factor * vector[i];
        }
    }

    public double dot(double[] a, double[] b) {
        return sum((from, to) -> dot(a, b, from, to));
    }

    /** Four sums hide the latency of addition. */
    private static double dot(double[] a, double[] b, int from, int to) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        for (int i = from; i < to; i += 4) {
            sum0 += a[i] * b[i];
            sum1 += a[i + 1] * b[i + 1];
            sum2 += a[i + 2] * b[i + 2];
            sum3 += a[i + 3] * b[i + 3];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }
}
