package org.bellvec.learning;

import org.bellvec.backup.Sweeper;
import org.bellvec.model.Model;
import org.bellvec.model.Simulator;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.Require;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Samples;
import org.bellvec.simd.SamplingKernels;

/**
 * Synchronous Q-learning. From Q = 0, each round draws one outcome of every step, state and action, and sets Q ← (1 − α)Q
 * + α(r + γV(s′)), with V from the round before. It needs O(HSA) memory, or O(SA) for a discounted criterion. See Watkins (1989).
 *
 * <p>A packed model is sampled inside the vector kernel, on all threads. Any other simulator is called from the calling
 * thread alone, unless it is a {@link Model}. Not thread-safe.
 */
public final class QLearning {
    private final Simulator simulator;
    private final Criterion criterion;
    private final LearningRate rate;
    private final RunOptions options;
    private final SamplingKernels kernels;
    private final QTable table;

    private long rounds;
    private double alpha;

    private QLearning(Simulator simulator, Criterion criterion, LearningRate rate, RunOptions options) {
        CheckedSampler.requireFits(simulator, criterion);
        this.simulator = simulator;
        this.criterion = criterion;
        this.rate = rate;
        this.options = options;
        kernels = Sweeper.resolve(options.kernels()).sampling();
        table = new QTable(simulator, criterion, kernels, options, this::update);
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
        try (Team team = new Team(table.threads())) {
            for (long i = 0; i < count && !Thread.currentThread().isInterrupted(); i++) {
                alpha = Require.share("learning rate", rate.at(rounds + 1));
                table.updateEveryTile(team);
                rounds++;
                options.progress().onProgress("Learning", (double) (i + 1) / (double) count);
            }
        }
        return this;
    }

    /** For each state s of the tile, and each of its actions a. */
    private void update(QTable.Tile tile) {
        // (r, s′) ~ P(·|s, a)
        Samples outcomes = tile.draw(rounds);
        // Q(s, a) ← (1 − α)Q(s, a) + α(r + γV(s′)), where a cost is a negative reward
        double sign = criterion.minimizes() ? -1 : 1;
        kernels.update(outcomes, tile.laterValues(), sign, criterion.discount(), alpha, tile.q());
        // V(s) ← max Q(s, ·)
        tile.maximize();
    }

    long rounds() {
        return rounds;
    }

    /** A copy of the action values so far. */
    public Estimate estimate() {
        return new Estimate(simulator, criterion, table.pairs(), table.byPair(), rounds);
    }
}
