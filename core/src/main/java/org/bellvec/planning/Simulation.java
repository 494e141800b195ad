package org.bellvec.planning;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.planning.recipe.Requirements;
import org.bellvec.planning.recipe.Support;
import org.bellvec.planning.simulation.InterruptibleSort;
import org.bellvec.planning.simulation.ReturnRange;
import org.bellvec.planning.simulation.Rollout;
import org.bellvec.planning.simulation.UsualRows;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Require;
import org.bellvec.runtime.Team;
import org.bellvec.storage.RowSource;
import org.jspecify.annotations.Nullable;

/**
 * The returns of many episodes of one policy, from the model's start. The same seed gives the same bits on any number of threads,
 * which all call the model and the policy. It is immutable if the policy is.
 *
 * <p>A return is what the criterion counts, up to the episode's end or its cut: the sum of the rewards, with any discount; their
 * mean over all steps up to the cut, under the average criterion; or 1 for reaching a target and otherwise 0.
 */
public final class Simulation {
    /** Receives the steps of an episode. */
    @FunctionalInterface
    public interface StepVisitor {
        /** Receives one step, counted from 0. The outcome is reused for the next. */
        void visit(int step, int state, int action, Outcome outcome);
    }

    /** A discounted episode is cut once the discount has fallen to this. */
    private static final double NEGLIGIBLE = 1e-9;
    /** The chance that an interval misses. */
    private static final double RISK = 0.05;

    private static final int STEPS_PER_TASK = 1 << 16;

    private final Model model;
    private final Criterion criterion;
    private final Policy policy;
    private final long seed;
    private final int horizon;
    /** Ascending. */
    private final double[] returns;

    private final LongAdder steps = new LongAdder();
    private final LongAdder cut = new LongAdder();
    private final double mean;
    private final double deviation;
    private final double errorBound;

    private Simulation(Model model, Criterion criterion, Policy policy, SimulationOptions options) {
        this.model = model;
        this.criterion = criterion;
        this.policy = policy;
        seed = options.seed;
        horizon = criterion.horizon().orElseGet(() -> options.cut > 0 ? options.cut : ownCut(criterion));
        ReturnRange range = new ReturnRange(model, criterion.query, horizon);
        returns = new double[options.episodes];
        playAll(options);
        InterruptibleSort.sort(returns);
        mean = meanOf(0, returns.length);
        deviation = findDeviation();
        errorBound = range.errorBound(deviation, returns.length, RISK);
    }

    /**
     * Plays the episodes.
     *
     * @throws java.util.concurrent.CancellationException if the thread is interrupted
     */
    public static Simulation run(Model model, Criterion criterion, Policy policy, SimulationOptions options) {
        Support.SIMULATION.require(model, criterion.query);
        Requirements.requireFits(model, criterion.query);
        Requirements.requireFits(policy, criterion.query);
        RowSource.checkIfForeign(model);
        Memory.grownCapacity("The episodes' returns", options.episodes, Double.BYTES / 2);
        return new Simulation(model, criterion, policy, options);
    }

    private static int ownCut(Criterion criterion) {
        double steps = Math.ceil(StrictMath.log(NEGLIGIBLE) / StrictMath.log(criterion.discount()));
        if (criterion.discount() == 1 || steps > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "A simulation needs a number of steps to cut its episodes at, under " + criterion);
        }
        return Math.max(1, (int) steps);
    }

    private Rollout newRollout(Thread caller, @Nullable UsualRows usual) {
        return new Rollout(model, criterion.query, policy, horizon, seed, caller, usual);
    }

    private void playAll(SimulationOptions options) {
        Thread caller = Thread.currentThread();
        int each = Math.max(
                Math.ceilDiv(STEPS_PER_TASK, horizon), Math.min(Rollout.ABREAST, returns.length / options.threads));
        int tasks = Math.ceilDiv(returns.length, each);
        UsualRows usual = UsualRows.of(model, policy, (long) horizon * returns.length);
        AtomicInteger finished = new AtomicInteger();
        try (Team team = new Team(Math.min(options.threads, tasks))) {
            team.run(tasks, (task, worker) -> {
                Rollout rollout = newRollout(caller, usual);
                int end = (int) Math.min(returns.length, (task + 1L) * each);
                for (int first = task * each; first < end; first += Math.min(Rollout.ABREAST, end - first)) {
                    rollout.play(first, Math.min(Rollout.ABREAST, end - first), returns, first);
                }
                steps.add(rollout.steps);
                cut.add(rollout.cut);
                double done = (double) finished.incrementAndGet() / tasks;
                if (worker == 0) {
                    options.progress.onProgress("Simulating", done);
                }
            });
        }
    }

    /** The mean of the ranks from one point to another, where an episode at either end counts in part. */
    private double meanOf(double from, double to) {
        CompensatedSum sum = new CompensatedSum();
        int first = Math.min((int) from, returns.length - 1);
        // Equal returns then have exactly their own mean.
        double base = returns[(int) Math.min((from + to) / 2, returns.length - 1)];
        for (int rank = first; rank < to; rank++) {
            sum.add((Math.min(rank + 1, to) - Math.max(rank, from)) / (to - from) * (returns[rank] - base));
        }
        return base + sum.value();
    }

    private double findDeviation() {
        double scale = Math.max(Double.MIN_NORMAL, quantile(1) - quantile(0));
        double squares = Arrays.stream(returns)
                .map(each -> (each - mean) / scale)
                .map(each -> each * each)
                .sum();
        return returns.length == 1 ? Double.POSITIVE_INFINITY : scale * Math.sqrt(squares / (returns.length - 1));
    }

    /** The mean return. */
    public double mean() {
        return mean;
    }

    /** The sample standard deviation of the returns. It is infinite for one episode. */
    public double standardDeviation() {
        return deviation;
    }

    /** Half the width of Student's 95% interval around the mean. It is too narrow if a rare event matters and was not seen. */
    public double margin() {
        // The library's last bits can differ between JVMs, and a float drops them.
        float factor =
                (float) TDistribution.of(Math.max(1, returns.length - 1)).inverseCumulativeProbability(1 - RISK / 2);
        return factor * deviation / Math.sqrt(returns.length);
    }

    /**
     * With a chance of at least 95%, the mean is within this of the expected return, whatever its distribution: the empirical
     * Bernstein bound of Maurer and Pontil (2009). Under a discount it also covers what comes after the cut.
     */
    public double errorBound() {
        return errorBound;
    }

    /** The return of every episode, from the lowest to the highest. */
    public double[] returns() {
        return returns.clone();
    }

    /** The least return that at least this share of the episodes do not pass. 0 gives the lowest, and 1 the highest. */
    public double quantile(double share) {
        double rank = Require.share("share", share) * returns.length;
        // A decimal share such as 0.07 is stored a little too high.
        return returns[Math.max(0, (int) Math.ceil(rank - 2 * Math.ulp(rank)) - 1)];
    }

    /** The mean of the worst share of the returns (CVaR): the lowest, or the highest if the criterion is minimised. */
    public double worstMean(double share) {
        double count = Math.max(1, Require.share("share", share) * returns.length);
        return criterion.minimizes() ? meanOf(returns.length - count, returns.length) : meanOf(0, count);
    }

    /** The edges of up to this many bins of equal width, from the lowest return to the highest. Equal returns get one bin. */
    public double[] binEdges(int bins) {
        if (bins < 1 || bins > 1_000_000) {
            throw new IllegalArgumentException("A histogram has from 1 to 1,000,000 bins, not " + bins);
        }
        double lowest = quantile(0);
        double highest = quantile(1);
        int count = lowest == highest ? 1 : bins;
        return IntStream.rangeClosed(0, count)
                .mapToDouble(
                        edge -> edge == count ? highest : Math.min(highest, lowest + (highest - lowest) * edge / count))
                .toArray();
    }

    /** The episodes in each of those bins. A bin includes its lower edge, and the last its upper one too. */
    public int[] histogram(int bins) {
        double[] edges = binEdges(bins);
        int[] counts = new int[edges.length - 1];
        int bin = 0;
        for (double each : returns) {
            while (bin + 1 < counts.length && each >= edges[bin + 1]) {
                bin++;
            }
            counts[bin]++;
        }
        return counts;
    }

    /** The number of episodes. */
    public int episodes() {
        return returns.length;
    }

    /** The steps after which an episode was cut. */
    public int horizon() {
        return horizon;
    }

    /** How many episodes had not ended by then. */
    public int cutEpisodes() {
        return cut.intValue();
    }

    /** The steps of all episodes. */
    public long steps() {
        return steps.sum();
    }

    /** Plays an episode, counted from 0, exactly as before, and gives its return. The model must still be open. */
    public double replay(int episode, StepVisitor visitor) {
        return newRollout(Thread.currentThread(), null).replay(Objects.checkIndex(episode, returns.length), visitor);
    }

    @Override
    public String toString() {
        return mean + " +/- " + margin() + " (" + returns.length + " episodes)";
    }
}
