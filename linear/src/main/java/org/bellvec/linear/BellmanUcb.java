package org.bellvec.linear;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.bellvec.backup.Sweeper;
import org.bellvec.learning.Agent;
import org.bellvec.learning.Task;
import org.bellvec.linear.elimination.FiniteLosses;
import org.bellvec.linear.elimination.LossTable;
import org.bellvec.linear.elimination.ProductLosses;
import org.bellvec.linear.elimination.ScaledQ;
import org.bellvec.model.Environment;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardRange;
import org.bellvec.planning.ActionValues;
import org.bellvec.simd.LinearKernels;
import org.bellvec.tabular.Steps;
import org.bellvec.tabular.UnitScale;

/**
 * Bellman-error UCB: plays the most optimistic Q-function among those that the data has not ruled out.
 *
 * <p>With y = r + max f(s′), the loss of f is the maximum over helpers g of Σ (f − y)² − (g − y)². The second square
 * cancels the variance of y, which would favour a wrong f. The confidence set holds the candidates with a loss of at most
 * β². They are never discarded for good, and if the set is empty the least loss is played.
 *
 * <p>Over a continuous linear class this problem is not convex, and no efficient solution is known: use {@link LsviUcb}.
 * Not thread-safe.
 */
public final class BellmanUcb implements Agent, ActionValues {
    private final Environment world;
    private final RewardRange range;
    private final int horizon;
    private final BellmanUcbOptions options;
    private final UnitScale units;
    private final ScaledQ scaled;
    private final LossTable losses;
    private final ActionValues[] playing;
    private final Policy policy = this::act;
    private long episodes;
    private long emptySets;
    private double thresholds;
    private int setSize;

    private BellmanUcb(Task task, BellmanUcbOptions options, BiFunction<ScaledQ, LinearKernels, LossTable> table) {
        world = task.environment();
        range = world.rewardRange();
        horizon = task.horizon();
        this.options = options;
        Steps.requireFits(world, horizon, task.minimizes());
        units = UnitScale.of(world, horizon, task.minimizes(), options.cap);
        scaled = new ScaledQ(world, horizon, units);
        losses = table.apply(scaled, Sweeper.resolve(task.options().kernels()).linear());
        playing = new ActionValues[horizon];
        losses.follow(0, playing);
    }

    /**
     * Over a finite class. An episode costs O(H|F|(A + |G|)).
     *
     * @param candidates F, which should hold Q*, in the units of the rewards
     * @param helpers G, which should hold the {@link FunctionClasses#backup} of each candidate
     */
    public static BellmanUcb finite(
            Task task,
            List<? extends ActionValues> candidates,
            List<? extends ActionValues> helpers,
            BellmanUcbOptions options) {
        return new BellmanUcb(
                task,
                options,
                (scaled, kernels) -> new FiniteLosses(scaled, List.copyOf(candidates), List.copyOf(helpers), kernels));
    }

    /**
     * Over every way to take one candidate for each step, exactly, by a recursion. With m candidates a step there are m^H,
     * and an episode costs O(Hm(m + A + |G|)). Each function is asked about its own step alone.
     */
    public static BellmanUcb product(
            Task task,
            List<? extends List<? extends ActionValues>> candidates,
            List<? extends List<? extends ActionValues>> helpers,
            BellmanUcbOptions options) {
        if (candidates.size() != task.horizon() || helpers.size() != task.horizon()) {
            throw new IllegalArgumentException(
                    "A product class needs a list of candidates and one of helpers for each of the " + task.horizon()
                            + " steps");
        }
        return new BellmanUcb(
                task,
                options,
                (scaled, kernels) -> new ProductLosses(scaled, copyAll(candidates), copyAll(helpers), kernels));
    }

    private static List<List<ActionValues>> copyAll(List<? extends List<? extends ActionValues>> lists) {
        return lists.stream().map(List::<ActionValues>copyOf).toList();
    }

    @Override
    public void startEpisode(int state) {
        double[] loss = losses.current();
        double threshold = threshold();
        int chosen = 0;
        int least = 0;
        double highest = Double.NEGATIVE_INFINITY;
        setSize = 0;
        for (int i = 0; i < loss.length; i++) {
            least = loss[i] < loss[least] ? i : least;
            if (loss[i] <= threshold) {
                setSize++;
                double promised = scaled.value(losses.first(i), 0, state);
                chosen = promised > highest ? i : chosen;
                highest = Math.max(highest, promised);
            }
        }
        losses.follow(setSize == 0 ? least : chosen, playing);
        emptySets += setSize == 0 ? 1 : 0;
        thresholds += threshold;
        episodes++;
    }

    @Override
    public int act(int step, int state) {
        return scaled.greedyAction(playing[step], step, state);
    }

    @Override
    public void observe(int step, int state, int action, double reward, int next, boolean done) {
        Steps.checkedSlot(world, range, Objects.checkIndex(step, horizon), state, action, reward, next);
        losses.add(step, state, action, reward, Steps.ends(world, step, next, done) ? ScaledQ.END : next);
    }

    @Override
    public Policy policy() {
        return policy;
    }

    /** The Q-function that is being played. */
    @Override
    public double q(int step, int state, int action) {
        return playing[step].q(step, state, action);
    }

    /** Each candidate's loss, with returns scaled to [0,1]. In a product class: each first-step candidate's least. */
    public double[] losses() {
        return losses.current().clone();
    }

    /** β² for the next episode. */
    public double threshold() {
        return options.threshold(losses.logSizes(), episodes, horizon, units);
    }

    /**
     * The latest {@code confidenceSet}'s size, the number of episodes with {@code emptySets}, and the {@code thresholdSum}
     * that {@link RegretBounds#bellmanUcb} takes.
     */
    @Override
    public Map<String, Double> diagnostics() {
        return Map.of("confidenceSet", (double) setSize, "emptySets", (double) emptySets, "thresholdSum", thresholds);
    }
}
