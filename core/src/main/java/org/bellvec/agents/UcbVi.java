package org.bellvec.agents;

import java.util.Arrays;
import java.util.Map;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Radii;
import org.bellvec.simd.MomentKernels;

/**
 * UCB-VI. Before each episode, for h = H..1: Q = r̂ + P̂V + bonus, or +∞ where unvisited, and V = min(cap, max Q).
 *
 * <p>An episode costs H passes over the transitions seen; a state that was never acted in keeps the cap.
 */
public final class UcbVi extends TabularAgent {
    /** Registers the agent. */
    public static final class Provider extends NamedProvider {
        public Provider() {
            super("ucbvi", UcbVi::new, "preset", "scale", "bonus", "counts", "cap", "delta");
        }
    }

    private enum Bonus {
        BERNSTEIN,
        HOEFFDING
    }

    // The practical bonuses are the radii at these values of ln(1/δ), which were tuned and prove nothing.
    private static final double BERNSTEIN_LOG_TERM = 0.4;
    private static final double HOEFFDING_LOG_TERM = 0.001;

    private final Bonus bonus;
    private final Counts counts;
    private final double bonusScale;
    private final double logTerm;
    private final boolean theory;
    private final double delta;
    private final MomentKernels kernels;
    private final SeenRows[] seen;
    private final int[][] slots;

    /** By step and state, with the value of an ended episode last. */
    private final double[][] values;

    private double[] sums = {};
    private double[] squares = {};
    private int start;
    private long episodes;

    private UcbVi(Parameters parameters, Task task) {
        super(parameters, task);
        Optimism optimism = Optimism.of(parameters);
        theory = optimism.theory();
        delta = optimism.delta();
        bonus = parameters.choice("bonus", theory ? Bonus.HOEFFDING : Bonus.BERNSTEIN);
        if (theory && bonus == Bonus.BERNSTEIN) {
            throw new IllegalArgumentException("ucbvi: preset=theory has explicit constants for bonus=hoeffding alone");
        }
        counts = Counts.of(parameters, world, theory ? Counts.PER_STEP : Counts.POOLED);
        bonusScale = optimism.scale();
        // A pooled count can reach HT, so the union bound has H times the events.
        double provenLogTerm = optimism.logTerm(task) + (counts == Counts.POOLED ? StrictMath.log(horizon) : 0);
        logTerm = theory ? provenLogTerm : bonus == Bonus.BERNSTEIN ? BERNSTEIN_LOG_TERM : HOEFFDING_LOG_TERM;
        kernels = Sweeper.resolve(task.options().kernels()).moments();
        Memory.requireHeap("The agent", (horizon + 1.0) * (12.0 * world.states() + 1024));
        seen = new SeenRows[counts.layers(horizon)];
        Arrays.setAll(seen, _ -> new SeenRows());
        slots = new int[horizon][world.states()];
        values = new double[horizon + 1][world.states() + 1];
        for (int step = 0; step < horizon; step++) {
            Arrays.fill(values[step], scale.cap(step));
            values[step][world.states()] = scale.ended(step);
        }
    }

    @Override
    public void startEpisode(int state) {
        start = state;
        episodes++;
        for (int step = horizon - 1; step >= 0; step--) {
            backUp(step, seen[counts.layer(step)]);
        }
    }

    private void backUp(int step, SeenRows rows) {
        if (sums.length < rows.paddedRows()) {
            sums = new double[2 * rows.paddedRows()];
            squares = new double[sums.length];
        }
        rows.sum(kernels, values[step + 1], sums, squares);
        double cap = scale.cap(step);
        double sigma = scale.sigma(theory ? scale.cap(0) : cap);
        double[] q = sums;
        if (bonus == Bonus.HOEFFDING) {
            addHoeffding(rows, sigma, q);
        } else {
            addBernstein(rows, sigma, q);
        }
        double[] visits = rows.visits();
        for (int i = 0; i < rows.states(); i++) {
            int first = rows.firstRow(i);
            int best = 0;
            double highest = Double.NEGATIVE_INFINITY;
            for (int row = first; row < rows.firstRow(i + 1); row++) {
                double value = visits[row] == 0 ? Double.POSITIVE_INFINITY : q[row];
                if (value > highest) {
                    highest = value;
                    best = row - first;
                }
            }
            slots[step][rows.state(i)] = best;
            values[step][rows.state(i)] = Math.min(cap, highest);
        }
    }

    /** Turns sums of next values into Q. This loop and the next have no branches, so that C2 vectorises them. */
    private void addHoeffding(SeenRows rows, double sigma, double[] q) {
        double[] visits = rows.visits();
        double[] paid = rows.rewardSums();
        int count = rows.paddedRows();
        for (int row = 0; row < count; row++) {
            q[row] = (paid[row] + q[row]) / visits[row] + bonusScale * Radii.subGaussian(sigma, visits[row], logTerm);
        }
    }

    private void addBernstein(SeenRows rows, double sigma, double[] q) {
        double[] visits = rows.visits();
        double[] paid = rows.rewardSums();
        double[] paidSquares = rows.rewardSquares();
        double[] variances = squares;
        int count = rows.paddedRows();
        for (int row = 0; row < count; row++) {
            double share = 1 / visits[row];
            double reward = paid[row] * share;
            double future = q[row] * share;
            // Only rounding can make it negative.
            variances[row] = Math.abs((variances[row] + paidSquares[row]) * share - future * future - reward * reward);
            q[row] = reward + future;
        }
        for (int row = 0; row < count; row++) {
            q[row] += bonusScale * Radii.bernstein(variances[row], sigma, visits[row], logTerm);
        }
    }

    @Override
    protected int slot(int step, int state) {
        return slots[step][state];
    }

    @Override
    protected void learn(int step, int state, int slot, double reward, int next) {
        seen[counts.layer(step)].add(
                state, world.actionCount(step, state), slot, reward, next == END ? world.states() : next);
    }

    @Override
    public Map<String, Double> diagnostics() {
        double optimistic = scale.worldValue(0, values[0][start]);
        boolean proven = theory && bonusScale == 1 && counts == Counts.PER_STEP && scale.sigma(0) == 0;
        return proven
                ? Map.of("optimisticValue", optimistic, "regretBound", regretBound())
                : Map.of("optimisticValue", optimistic);
    }

    /**
     * Of the expected regret so far. Under optimism a visit with count n adds at most the bonus, the reward's error, and the
     * ℓ₁ error of its row; and a step's visits have Σ 1/√n ≤ 2√(SAT). Each of the three fails with probability δ.
     */
    private double regretBound() {
        double cap = scale.cap(0);
        double pairs = (double) world.states() * world.actions();
        double perVisit = Radii.hoeffding(cap, 1, logTerm)
                + Radii.hoeffding(1, 1, logTerm)
                + Radii.hoeffding(cap, 1, logTerm + (world.states() + 1) * StrictMath.log(2));
        return scale.width()
                * (horizon * (2 * perVisit * Math.sqrt(pairs * (double) episodes) + cap * pairs)
                        + 3 * delta * cap * (double) episodes);
    }
}
