package org.bellvec.learning;

import java.util.Arrays;
import org.bellvec.backup.Sweeper;
import org.bellvec.model.Model;
import org.bellvec.model.Simulator;
import org.bellvec.packed.Diagonals;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.Require;
import org.bellvec.runtime.Team;
import org.bellvec.simd.AliasRows;
import org.bellvec.simd.Samples;
import org.bellvec.simd.SamplingKernels;
import org.bellvec.tabular.Pairs;

/**
 * Synchronous Q-learning. From Q = 0, each round draws one outcome of every step, state and action, and sets Q ← (1 − α)Q
 * + α(r + γV(s′)), with V from the round before. It needs O(HSA) memory, or O(SA) for a discounted criterion. See Watkins (1989).
 *
 * <p>A packed model is sampled inside the vector kernel, on all threads. Any other simulator is called from the calling
 * thread alone, unless it is a {@link Model}. Not thread-safe.
 */
public final class QLearning {
    /** Samples in a round, per thread, below which handing work over costs more than it saves. */
    private static final long SAMPLES_PER_THREAD = 1 << 14;

    private final Simulator simulator;
    private final Criterion criterion;
    private final LearningRate rate;
    private final RunOptions options;
    private final SamplingKernels kernels;
    private final Pairs pairs;
    private final int steps;
    private final RoundSampler sampler;
    private final Worker[] workers;
    private final Team.Task updateRun = this::updateRun;

    /** By step and run of states, in the order of the run's diagonals. */
    private final double[][][] q;

    /** By step. State s is at s + 1, after the value of an ending. */
    private double[][] values;

    private double[][] nextValues;
    private long rounds;
    private double alpha;

    private QLearning(Simulator simulator, Criterion criterion, LearningRate rate, RunOptions options) {
        CheckedSampler.requireFits(simulator, criterion);
        this.simulator = simulator;
        this.criterion = criterion;
        this.rate = rate;
        this.options = options;
        kernels = Sweeper.resolve(options.kernels()).sampling();
        steps = criterion.horizon().orElse(1);
        pairs = new Pairs(simulator, steps, 2.0 * Double.BYTES);
        sampler = new RoundSampler(simulator, steps, kernels, options.seed());
        q = new double[steps][Diagonals.runs(simulator.states())][];
        for (int step = 0; step < steps; step++) {
            for (int run = 0; run < q[step].length; run++) {
                q[step][run] =
                        new double[AliasRows.padded(sampler.order(step, run).rows())];
            }
        }
        values = new double[steps + 1][simulator.states() + 1];
        nextValues = new double[steps + 1][simulator.states() + 1];
        int threads = simulator instanceof Model ? options.threads() : 1;
        workers = new Worker[Math.clamp((long) steps * pairs.count(0) / SAMPLES_PER_THREAD, 1, threads)];
        Arrays.setAll(workers, _ -> new Worker());
    }

    /** With the rate (H + 1)/(H + t), where a discounted criterion has H = 1/(1 − γ). */
    public static QLearning of(Simulator simulator, Criterion criterion, RunOptions options) {
        return of(simulator, criterion, defaultRate(criterion), options);
    }

    /** With a rate of your choice. */
    public static QLearning of(Simulator simulator, Criterion criterion, LearningRate rate, RunOptions options) {
        return new QLearning(simulator, criterion, rate, options);
    }

    static LearningRate defaultRate(Criterion criterion) {
        return LearningRate.rescaled(
                criterion.horizon().isPresent() ? criterion.horizon().getAsInt() : 1 / (1 - criterion.discount()));
    }

    /** Runs this many more rounds. An interrupt ends them early, and leaves the flag set. */
    public QLearning learn(long count) {
        Require.count("number of samples", count);
        try (Team team = new Team(workers.length)) {
            for (long i = 0; i < count && !Thread.currentThread().isInterrupted(); i++) {
                alpha = Require.share("learning rate", rate.at(rounds + 1));
                team.run(Math.multiplyExact(steps, q[0].length), updateRun);
                double[][] held = values;
                values = nextValues;
                nextValues = held;
                rounds++;
                options.progress().onProgress("Learning", (double) (i + 1) / (double) count);
            }
        }
        return this;
    }

    /** All steps of a run of states are neighbouring tasks, so that they find its tables in cache. */
    private void updateRun(int task, int workerIndex) {
        int step = task % steps;
        int run = task / steps;
        Diagonals order = sampler.order(step, run);
        if (order.slots() == 0) {
            return;
        }
        Worker worker = workers[workerIndex];
        double[] later = values[criterion.horizon().isPresent() ? step + 1 : 0];
        sampler.draw(rounds, step, run, worker.samples);
        kernels.update(
                worker.samples, later, criterion.minimizes() ? -1 : 1, criterion.discount(), alpha, q[step][run]);
        System.arraycopy(q[step][run], 0, worker.best, 0, order.length(0));
        for (int slot = 1; slot < order.slots(); slot++) {
            kernels.raise(worker.best, q[step][run], order.firstRow(slot), order.length(slot));
        }
        for (int rank = 0; rank < order.length(0); rank++) {
            nextValues[step][order.state(rank) + 1] = worker.best[rank];
        }
    }

    long rounds() {
        return rounds;
    }

    /** A copy of the action values so far. */
    public Estimate estimate() {
        double[][] table = pairs.newTable(steps);
        for (int step = 0; step < steps; step++) {
            for (int state = 0; state < simulator.states(); state++) {
                int run = state / Diagonals.RUN;
                int first = pairs.first(step, state);
                for (int pair = first; pair < pairs.first(step, state + 1); pair++) {
                    table[step][pair] = q[step][run][sampler.order(step, run).row(state, pair - first)];
                }
            }
        }
        return new Estimate(simulator, criterion, pairs, table, rounds);
    }

    private static final class Worker {
        final Samples samples = new Samples();
        final double[] best = new double[Diagonals.RUN];
    }
}
