package org.bellvec.linear.factored;

import static org.bellvec.numeric.Rounding.ROUNDOFF;
import static org.bellvec.simd.LinearKernels.PANEL;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bellvec.backup.RowFacts;
import org.bellvec.linear.regression.Gram;
import org.bellvec.linear.regression.Panels;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Patience;
import org.bellvec.runtime.Require;
import org.bellvec.simd.LinearKernels;

/** One validated step of a linear MDP, in panels. Immutable once built. */
public final class Factors {

    private static final double MOST_SIGNED_WORK = 1e10;

    public final int states;
    public final int dimension;
    public final int[] actionCounts;

    /** By group of states and by action, with a state in each lane. So are the rewards, with NaN for a missing action. */
    public final double[][][] phi;

    final double[][][] rewards;

    /** A latent state in each lane. */
    public final double[][] nu;

    public final RowFacts facts;
    public final double thetaNorm;
    public boolean signed;
    public double nuNorms;
    public double largestRescale;
    public long pairs;
    public int mostActions;

    private final double[] masses;
    private final double[] absoluteMasses;
    private final double[][] cumulative;
    private double amplification = 1;
    private double sumError;
    private double cancellation;
    private final DoubleSummaryStatistics rewardRange = new DoubleSummaryStatistics();

    public Factors(double[][][] givenPhi, double[][] givenNu, double[] theta) {
        states = (int) Require.count("number of states", givenPhi.length);
        dimension = (int) Require.count("number of features", theta.length);
        requireVector("theta", theta, dimension);
        if (givenNu.length != dimension) {
            throw new IllegalArgumentException("nu has " + givenNu.length + " rows, and theta " + dimension
                    + " entries. The order is nu[k][next]");
        }
        actionCounts =
                Arrays.stream(givenPhi).mapToInt(vectors -> vectors.length).toArray();
        pairs = Require.count(
                "number of (state, action) pairs",
                IntStream.of(actionCounts).asLongStream().sum());
        Memory.grownCapacity("The model", (long) states * PANEL, Double.BYTES);
        Memory.requireHeap("The model", (double) bytes());
        thetaNorm = Math.sqrt(Arrays.stream(theta).map(entry -> entry * entry).sum());
        nu = new double[LinearKernels.panels(dimension)][states * PANEL];
        masses = new double[dimension];
        absoluteMasses = new double[dimension];
        cumulative = new double[dimension][states];
        copyNu(givenNu);
        phi = new double[LinearKernels.panels(states)][][];
        rewards = new double[phi.length][][];
        Patience patience = new Patience();
        for (int group = 0; group < phi.length; group++) {
            patience.check();
            copyGroup(givenPhi, theta, group);
        }
        if (signed) {
            requireNoNegativeProbability();
        }
        // Sums run over S and then over d terms, whose sizes can pass their total where signs differ.
        double roundings = Math.ceil((states + 2.0 * dimension) * amplification);
        if (roundings > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "The factors cancel too much for any error bound. Give them in a better basis");
        }
        boolean canEnd = IntStream.of(actionCounts).anyMatch(count -> count == 0);
        facts = new RowFacts(
                (int) roundings, sumError, rewardRange.getMin(), rewardRange.getMax(), cancellation, canEnd);
    }

    private static void requireVector(String name, double[] vector, int length) {
        if (vector.length != length) {
            throw new IllegalArgumentException(name + " has " + vector.length + " entries, not " + length);
        }
        if (Gram.faultIn(vector) >= 0) {
            throw new IllegalArgumentException(name + " includes " + vector[Gram.faultIn(vector)]);
        }
    }

    private void copyNu(double[][] given) {
        double[] squares = new double[states];
        for (int k = 0; k < dimension; k++) {
            requireVector("nu[" + k + "]", given[k], states);
            Panels.setLane(nu[k / PANEL], k % PANEL, given[k]);
            CompensatedSum mass = new CompensatedSum();
            for (int next = 0; next < states; next++) {
                mass.add(given[k][next]);
                absoluteMasses[k] += Math.abs(given[k][next]);
                cumulative[k][next] = absoluteMasses[k];
                squares[next] += given[k][next] * given[k][next];
                signed |= given[k][next] < 0;
            }
            masses[k] = mass.value();
        }
        nuNorms = Arrays.stream(squares).map(Math::sqrt).sum();
    }

    private void copyGroup(double[][][] given, double[] theta, int group) {
        int end = Math.min(states, (group + 1) * PANEL);
        int slots = Arrays.stream(actionCounts, group * PANEL, end).max().orElseThrow();
        mostActions = Math.max(mostActions, slots);
        phi[group] = new double[slots][dimension * PANEL];
        rewards[group] = new double[slots][PANEL];
        for (int action = 0; action < slots; action++) {
            Arrays.fill(rewards[group][action], Double.NaN);
            for (int state = group * PANEL; state < end; state++) {
                if (action < actionCounts[state]) {
                    copyRow(given[state][action], theta, state, action);
                }
            }
        }
    }

    private void copyRow(double[] vector, double[] theta, int state, int action) {
        if (vector.length != dimension || Gram.faultIn(vector) >= 0) {
            requireVector(where(state, action) + "phi", vector, dimension);
        }
        double sum = 0;
        double size = 0;
        for (int k = 0; k < dimension; k++) {
            sum += vector[k] * masses[k];
            size += Math.abs(vector[k]) * absoluteMasses[k];
            signed |= vector[k] < 0;
        }
        double excess = Math.abs(sum - 1);
        if (!Distributions.sumsToOne(sum, dimension, Distributions.SUM_TOLERANCE)) {
            throw new IllegalArgumentException(where(state, action) + "the probabilities sum to " + sum + ", not 1");
        }
        double rounding = (dimension + 3) * ROUNDOFF * size;
        double divisor = excess > 4 * rounding ? sum : 1;
        largestRescale = Math.max(largestRescale, divisor == 1 ? 0 : excess);
        sumError = Math.max(sumError, 6 * rounding);
        amplification = Math.max(amplification, size / divisor);
        double reward = 0;
        double rewardSize = 0;
        for (int k = 0; k < dimension; k++) {
            double entry = vector[k] / divisor;
            phi[state / PANEL][action][k * PANEL + state % PANEL] = entry;
            reward += entry * theta[k];
            rewardSize += Math.abs(entry * theta[k]);
        }
        rewards[state / PANEL][action][state % PANEL] = reward;
        rewardRange.accept(reward);
        cancellation = Math.max(cancellation, rewardSize - Math.abs(reward));
    }

    private void requireNoNegativeProbability() {
        if ((double) pairs * states * dimension > MOST_SIGNED_WORK) {
            throw new IllegalArgumentException(
                    "With negative factors every probability must be checked, and S·S·A·d is past the limit of 1e10");
        }
        double allowed = 4 * dimension * ROUNDOFF * amplification;
        Patience patience = new Patience();
        for (int state = 0; state < states; state++) {
            patience.check();
            for (int action = 0; action < actionCounts[state]; action++) {
                double negative = 0;
                for (int next = 0; next < states; next++) {
                    negative -= Math.min(0, probability(state, action, next));
                    if (negative > allowed) {
                        throw new IllegalArgumentException(where(state, action) + "the probability of state " + next
                                + " is " + probability(state, action, next));
                    }
                }
            }
        }
        sumError += 3 * allowed;
    }

    private static String where(int state, int action) {
        return "State " + state + ", action " + action + ": ";
    }

    public long bytes() {
        return Double.BYTES
                * (pairs * (dimension + 1) + (long) states * (dimension + LinearKernels.panels(dimension) * PANEL));
    }

    public double reward(int state, int action) {
        return rewards[state / PANEL][action][state % PANEL];
    }

    public double dot(int state, int action, double[] vector) {
        double[] panel = phi[state / PANEL][action];
        double sum = 0;
        for (int k = 0; k < dimension; k++) {
            sum += panel[k * PANEL + state % PANEL] * vector[k];
        }
        return sum;
    }

    private double probability(int state, int action, int next) {
        double[] panel = phi[state / PANEL][action];
        double sum = 0;
        for (int k = 0; k < dimension; k++) {
            sum += panel[k * PANEL + state % PANEL] * nu[k / PANEL][next * PANEL + k % PANEL];
        }
        return sum;
    }

    public void visit(int state, int action, TransitionVisitor visitor) {
        for (int next = 0; next < states; next++) {
            double probability = probability(state, action, next);
            if (probability > 0) {
                visitor.visit(next, probability, reward(state, action), false);
            }
        }
    }

    /** A latent state, then its successor. No factor may be negative. */
    public int sample(int state, int action, RandomGenerator random) {
        double[] panel = phi[state / PANEL][action];
        double left = random.nextDouble();
        int latent = 0;
        for (int k = 0; k < dimension && left >= 0; k++) {
            double weight = panel[k * PANEL + state % PANEL] * masses[k];
            latent = weight > 0 ? k : latent;
            left -= weight;
        }
        double target = (1 - random.nextDouble()) * absoluteMasses[latent];
        int low = 0;
        int high = states - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (cumulative[latent][middle] < target) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
