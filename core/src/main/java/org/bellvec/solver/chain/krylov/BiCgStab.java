package org.bellvec.solver.chain.krylov;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.bellvec.runtime.Chunks;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.RandomStream;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Blas;
import org.bellvec.solver.driver.Budget;

/** Solves A·x = b by stabilised biconjugate gradients (van der Vorst 1992). */
public final class BiCgStab {
    public static final int VECTORS = 5;

    /** What an iteration costs for each entry, beside its two products. */
    public static final double COST = 5 * Cost.VECTOR;

    private final Chunks chunks;
    private final BiConsumer<double[], double[]> multiply;
    private final double[] shadow;
    private final double[] residual;
    private final double[] direction;
    private final double[] directionImage;
    private final double[] residualImage;

    /** The function writes A times its first argument to its second. */
    public BiCgStab(int length, Team team, BiConsumer<double[], double[]> multiply) {
        this.multiply = multiply;
        chunks = new Chunks(team, length);
        shadow = new double[length];
        residual = new double[length];
        direction = new double[length];
        directionImage = new double[length];
        residualImage = new double[length];
        // The usual shadow, the first residual, is sparse when rewards are, and then breaks down at once.
        chunks.each((from, to) -> {
            RandomStream random = new RandomStream(0, "shadow", from);
            for (int i = from; i < to; i++) {
                shadow[i] = random.nextDouble() - 0.5;
            }
        });
    }

    /** Replaces b by x. Returns whether every entry of the residual is within the target, as far as the recurrence can tell. */
    public boolean solve(double[] x, double target, long iterations, Budget budget) {
        double size = chunks.max((from, to) -> {
            System.arraycopy(x, from, residual, from, to - from);
            System.arraycopy(x, from, direction, from, to - from);
            Arrays.fill(x, from, to, 0);
            return Blas.largest(residual, from, to);
        });
        double rho = dot(shadow, residual);
        for (long i = 0; i < iterations && size > target && !budget.isSpent(); i++) {
            budget.charge(COST * x.length);
            multiply.accept(direction, directionImage);
            double alpha = rho / dot(shadow, directionImage);
            size = step(x, alpha, direction, directionImage);
            if (!(size > target)) {
                break;
            }
            multiply.accept(residual, residualImage);
            double omega = dot(residualImage, residual) / dot(residualImage, residualImage);
            size = step(x, omega, residual, residualImage);
            double nextRho = dot(shadow, residual);
            double beta = nextRho / rho * (alpha / omega);
            if (!Double.isFinite(beta)) {
                break;
            }
            rho = nextRho;
            chunks.each((from, to) -> turn(beta, omega, from, to));
        }
        return size <= target;
    }

    /** Moves x along a vector, and returns the size of the residual. It is NaN if the step has broken down. */
    private double step(double[] x, double length, double[] along, double[] image) {
        if (!Double.isFinite(length)) {
            return Double.NaN;
        }
        return chunks.max((from, to) -> {
            Blas.addScaled(x, length, along, from, to);
            Blas.addScaled(residual, -length, image, from, to);
            return Blas.largest(residual, from, to);
        });
    }

    private void turn(double beta, double omega, int from, int to) {
        for (int i = from; i < to; i++) {
            direction[i] = residual[i] + beta * (direction[i] - omega * directionImage[i]);
        }
    }

    private double dot(double[] a, double[] b) {
        return chunks.sum((from, to) -> Blas.dot(a, b, from, to));
    }
}
