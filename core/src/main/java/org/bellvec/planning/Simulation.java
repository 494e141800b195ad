package org.bellvec.planning;

import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;
import org.bellvec.backup.Events;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.planning.recipe.Requirements;
import org.bellvec.planning.recipe.Support;
import org.bellvec.planning.simulation.Gillespie;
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
 *
 * <p>In continuous time an episode is cut after a {@linkplain SimulationOptions#withDuration duration}, and the average is per unit
 * of time. The cost follows the number of events, whatever the uniform rate. A random policy shares out the time in a state among
 * its actions. Where a model keeps only a reward per unit of time, as one from {@code RateModelBuilder} does, its events pay their
 * lump sums as that mean. The mean return is then right, but the spread is not that of the real payments.
 */
public final class Simulation {
    /** Receives the steps of an episode. */
    @FunctionalInterface
    public interface StepVisitor {
        /** Receives one step, counted from 0. The outcome is reused for the next. */
        void visit(int step, int state, int action, Outcome outcome);
    }

    /** Receives the events of an episode with their times. */
    @FunctionalInterface
    public interface EventVisitor {
        /**
         * Receives one event, counted from 0. Its reward is all that was earned since the last one, without any discount. A cut in
         * continuous time comes as one more, which stays in its state. The outcome is reused for the next.
         */
        void visit(long event, double time, int state, int action, Outcome outcome);
    }

    /** A discounted episode is cut once the discount has fallen to this. */
    private static final double NEGLIGIBLE = 1e-9;
    /** The chance that an interval misses. */
    private static final double RISK = 0.05;

    private static final int STEPS_PER_TASK = 1 << 16;
    /** In continuous time, where the length of an episode is not known beforehand. */
    private static final int TASKS_PER_THREAD = 64;

    private final Model model;
    private final Criterion criterion;
    private final Policy policy;
    private final long seed;
    /** One of the two is 0. */
    private final int horizon;

    private final double duration;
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
        boolean inTime = model.uniformRate().isPresent();
        horizon = inTime ? 0 : criterion.horizon().orElseGet(() -> options.cut > 0 ? options.cut : ownCut(criterion));
        duration = !inTime ? 0 : options.duration > 0 ? options.duration : ownDuration(criterion);
        ReturnRange range = inTime
                ? ReturnRange.inTime(model, criterion.query, duration)
                : ReturnRange.inSteps(model, criterion.query, horizon);
        returns = new double[options.episodes];
        // Any number of lump sums can fall in an episode, so the bound is proven for returns that pay their means.
        boolean hasLumpSums = inTime && model.unwrap(Events.class).isPresent();
        double[] bounded = hasLumpSums ? new double[returns.length] : returns;
        long mostSteps = inTime ? playInTime(options, bounded) : playInSteps(options);
        InterruptibleSort.sort(returns);
        mean = meanOf(returns, 0, returns.length);
        deviation = deviationOf(returns, mean);
        if (hasLumpSums) {
            InterruptibleSort.sort(bounded);
            double centre = meanOf(bounded, 0, bounded.length);
            errorBound = Math.abs(mean - centre)
                    + range.errorBound(deviationOf(bounded, centre), bounded.length, mostSteps, RISK);
        } else {
            errorBound = range.errorBound(deviation, returns.length, mostSteps, RISK);
        }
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
        requireKindOfTime(model, options);
        RowSource.checkIfForeign(model);
        Memory.grownCapacity("The episodes' returns", options.episodes, Double.BYTES / 2);
        return new Simulation(model, criterion, policy, options);
    }

    private static void requireKindOfTime(Model model, SimulationOptions options) {
        if (model.uniformRate().isEmpty()) {
            if (options.duration > 0) {
                throw new IllegalArgumentException(
                        "A duration is for models in continuous time, and this one has steps. Give a cut");
            }
        } else if (options.cut > 0 || !model.rewardNoise().isNone()) {
            throw new IllegalArgumentException("The model is in continuous time, so it has no steps for "
                    + (options.cut > 0 ? "a cut. Give a duration" : "reward noise"));
        }
    }

    private static double ownDuration(Criterion criterion) {
        if (criterion.query.discountRate() == 0) {
            throw new IllegalArgumentException(
                    "A simulation in continuous time needs a duration to cut its episodes at, under " + criterion);
        }
        return -StrictMath.log(NEGLIGIBLE) / criterion.query.discountRate();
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

    private Gillespie newGillespie(Thread caller) {
        return new Gillespie(model, criterion.query, policy, duration, seed, caller);
    }

    /** Returns the most events of any episode. */
    private long playInTime(SimulationOptions options, double[] smoothed) {
        Thread caller = Thread.currentThread();
        int each = (int) Math.ceilDiv(returns.length, (long) TASKS_PER_THREAD * options.threads);
        Gillespie[] players = new Gillespie[Math.min(options.threads, returns.length)];
        LongAccumulator most = new LongAccumulator(Math::max, 0);
        shareOut(options, each, (first, end, worker) -> {
            if (players[worker] == null) {
                players[worker] = newGillespie(caller);
            }
            for (int index = first; index < end; index++) {
                Gillespie.Episode episode = players[worker].play(index, null);
                smoothed[index] = episode.smoothed();
                returns[index] = episode.earned();
                steps.add(episode.events());
                cut.add(episode.isCut() ? 1 : 0);
                most.accumulate(episode.events());
            }
        });
        return most.get();
    }

    /** Returns the most steps that an episode can have. */
    private long playInSteps(SimulationOptions options) {
        Thread caller = Thread.currentThread();
        int each = Math.max(
                Math.ceilDiv(STEPS_PER_TASK, horizon), Math.min(Rollout.ABREAST, returns.length / options.threads));
        UsualRows usual = UsualRows.of(model, policy, (long) horizon * returns.length);
        shareOut(options, each, (from, end, _) -> {
            Rollout rollout = newRollout(caller, usual);
            for (int first = from; first < end; first += Math.min(Rollout.ABREAST, end - first)) {
                rollout.play(first, Math.min(Rollout.ABREAST, end - first), returns, first);
            }
            steps.add(rollout.steps);
            cut.add(rollout.cut);
        });
        return horizon;
    }

    private interface Player {
        void play(int first, int end, int worker);
    }

    private void shareOut(SimulationOptions options, int each, Player player) {
        int tasks = Math.ceilDiv(returns.length, each);
        AtomicInteger finished = new AtomicInteger();
        try (Team team = new Team(Math.min(options.threads, tasks))) {
            team.run(tasks, (task, worker) -> {
                player.play(task * each, (int) Math.min(returns.length, (task + 1L) * each), worker);
                double done = (double) finished.incrementAndGet() / tasks;
                if (worker == 0) {
                    options.progress.onProgress("Simulating", done);
                }
            });
        }
    }

    /** The mean of the ranks from one point to another, where an episode at either end counts in part. */
    private static double meanOf(double[] returns, double from, double to) {
        CompensatedSum sum = new CompensatedSum();
        int first = Math.min((int) from, returns.length - 1);
        // Equal returns then have exactly their own mean.
        double base = returns[(int) Math.min((from + to) / 2, returns.length - 1)];
        for (int rank = first; rank < to; rank++) {
            sum.add((Math.min(rank + 1, to) - Math.max(rank, from)) / (to - from) * (returns[rank] - base));
        }
        return base + sum.value();
    }

    private static double deviationOf(double[] returns, double mean) {
        double scale = Math.max(Double.MIN_NORMAL, returns[returns.length - 1] - returns[0]);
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
     * Bernstein bound of Maurer and Pontil (2009). Under a discount or a discount rate it also covers what comes after the cut.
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
        return criterion.minimizes()
                ? meanOf(returns, returns.length - count, returns.length)
                : meanOf(returns, 0, count);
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

    /** The steps after which an episode was cut; 0 in continuous time. */
    public int horizon() {
        return horizon;
    }

    /** The time after which an episode was cut, if the model is in continuous time. */
    public OptionalDouble duration() {
        return duration > 0 ? OptionalDouble.of(duration) : OptionalDouble.empty();
    }

    /** How many episodes had not ended by then. */
    public int cutEpisodes() {
        return cut.intValue();
    }

    /** The steps of all episodes, or in continuous time their events. */
    public long steps() {
        return steps.sum();
    }

    /** Plays an episode, counted from 0, exactly as before, and gives its return. The model must still be open. */
    public double replay(int episode, StepVisitor visitor) {
        if (duration > 0) {
            return replayEvents(
                    episode,
                    (event, _, state, action, outcome) ->
                            visitor.visit(Math.toIntExact(event), state, action, outcome));
        }
        return newRollout(Thread.currentThread(), null).replay(Objects.checkIndex(episode, returns.length), visitor);
    }

    /** As {@link #replay}, with times. In a model of steps, each step takes one unit. */
    public double replayEvents(int episode, EventVisitor visitor) {
        if (duration == 0) {
            return replay(
                    episode, (step, state, action, outcome) -> visitor.visit(step, step + 1.0, state, action, outcome));
        }
        return newGillespie(Thread.currentThread())
                .play(Objects.checkIndex(episode, returns.length), visitor)
                .earned();
    }

    @Override
    public String toString() {
        return mean + " +/- " + margin() + " (" + returns.length + " episodes)";
    }
}
