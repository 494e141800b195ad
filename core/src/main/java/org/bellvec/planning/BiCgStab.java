package org.bellvec.planning;

import java.util.Arrays;
import org.bellvec.runtime.RandomStream;

/** Solves (I − γP)·v = r for a policy by stabilised biconjugate gradients. A result that is no better is dropped. */
final class BiCgStab {
    static final int VECTORS = 5;

    /** An unfinished solve is kept if it has cut the span of the residual to this share. */
    private static final double WORTH_KEEPING = 0.1;

    private final Problem problem;
    private final PolicyBackup backup;
    private final double[] shadow;
    private final double[] residual;
    private final double[] direction;
    private final double[] directionImage;
    private final double[] residualImage;

    BiCgStab(Problem problem, PolicyBackup backup) {
        this.problem = problem;
        this.backup = backup;
        shadow = problem.newValues();
        residual = problem.newValues();
        direction = problem.newValues();
        directionImage = problem.newValues();
        residualImage = problem.newValues();
        // The usual shadow, the first residual, is sparse when rewards are, and then breaks down at once.
        RandomStream random = new RandomStream(0, "shadow", 0);
        Arrays.setAll(shadow, _ -> random.nextDouble() - 0.5);
    }

    /** Returns whether the target was reached, as far as the recurrence can tell. */
    boolean solve(Iterate iterate, double targetSpan, long iterations) {
        double[] guess = iterate.spare();
        double firstSpan = Certificate.span(backup.facts(), backup.apply(iterate.values(), residual));
        addScaled(residual, -1, iterate.values());
        // The correction is built on its own and added once, so the large values are rounded only once.
        Arrays.fill(guess, 0);
        boolean reached = iterateOn(guess, targetSpan, iterations);
        addScaled(guess, 1, iterate.values());
        // Written so that NaN, which a breakdown leaves behind, fails both tests.
        boolean finite = dot(guess, guess) < Double.POSITIVE_INFINITY;
        if (finite && Certificate.span(backup.facts(), backup.apply(guess, residual)) <= WORTH_KEEPING * firstSpan) {
            iterate.swap();
            return reached;
        }
        return false;
    }

    private boolean iterateOn(double[] guess, double targetSpan, long iterations) {
        System.arraycopy(residual, 0, direction, 0, direction.length);
        double rho = dot(shadow, residual);
        for (long i = 0; i < iterations && !Problem.interrupted(); i++) {
            multiply(direction, directionImage);
            double alpha = rho / dot(shadow, directionImage);
            if (!step(guess, alpha, direction, directionImage) || isWithin(targetSpan)) {
                break;
            }
            multiply(residual, residualImage);
            double omega = dot(residualImage, residual) / dot(residualImage, residualImage);
            if (!step(guess, omega, residual, residualImage) || isWithin(targetSpan)) {
                break;
            }
            double nextRho = dot(shadow, residual);
            double beta = nextRho / rho * (alpha / omega);
            rho = nextRho;
            for (int state = 0; state < direction.length; state++) {
                direction[state] = residual[state] + beta * (direction[state] - omega * directionImage[state]);
            }
        }
        return isWithin(targetSpan);
    }

    /** Moves the guess along a vector, unless the step has broken down. */
    private boolean step(double[] guess, double length, double[] along, double[] image) {
        if (!Double.isFinite(length)) {
            return false;
        }
        addScaled(guess, length, along);
        addScaled(residual, -length, image);
        return true;
    }

    private boolean isWithin(double targetSpan) {
        return 2 * problem.largest(residual) <= targetSpan;
    }

    private void multiply(double[] vector, double[] out) {
        backup.applyWithoutRewards(vector, out);
        for (int state = 0; state < out.length; state++) {
            out[state] = vector[state] - out[state];
        }
    }

    private static void addScaled(double[] target, double factor, double[] vector) {
        for (int state = 0; state < target.length; state++) {
            target[state] += factor * vector[state];
        }
    }

    /** Four sums hide the latency of addition; arrays are padded to a multiple of eight. */
    private static double dot(double[] a, double[] b) {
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
