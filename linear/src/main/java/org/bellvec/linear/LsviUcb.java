package org.bellvec.linear;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.bellvec.learning.Agent;
import org.bellvec.learning.Task;
import org.bellvec.model.Environment;
import org.bellvec.model.Features;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardRange;
import org.bellvec.planning.ActionValues;
import org.bellvec.tabular.Steps;
import org.bellvec.tabular.UnitScale;

/**
 * LSVI-UCB on numbered states: optimistic least-squares value iteration. At H = 1 it is LinUCB.
 *
 * <p>An episode costs O(H(d² + nAd)) and allocates nothing, where n counts the distinct states reached so far. So the cost
 * stops growing on a small model, and S itself may be huge. Features of the wrong length, or not finite, are refused with
 * their state and action, and leave the agent as it was. Not thread-safe.
 */
public final class LsviUcb implements Agent, ActionValues {
    private final Environment world;
    private final RewardRange range;
    private final Features features;
    private final int horizon;
    private final Lsvi lsvi;
    private final Int2IntOpenHashMap[] remembered;
    private final ActionRows taken;
    private final ActionRows rows;
    private final Policy policy = this::act;

    private LsviUcb(Task task, Features features, LsviUcbOptions options) {
        world = task.environment();
        horizon = task.horizon();
        range = world.rewardRange();
        this.features = features;
        Steps.requireFits(world, horizon, task.minimizes());
        UnitScale scale = UnitScale.of(world, horizon, task.minimizes(), options.cap);
        int dimension = features.dimension();
        lsvi = new Lsvi(
                dimension,
                horizon,
                scale,
                new LsviTuning(options, dimension, task.episodes()),
                options.lazy,
                task.options().kernels());
        remembered = new Int2IntOpenHashMap[horizon];
        Arrays.setAll(remembered, _ -> new Int2IntOpenHashMap());
        taken = new ActionRows(dimension);
        rows = new ActionRows(dimension);
    }

    /**
     * An agent that has seen nothing.
     *
     * @throws org.bellvec.common.MemoryLimitException if its 2H matrices of d² entries cannot fit
     */
    public static LsviUcb of(Task task, Features features, LsviUcbOptions options) {
        return new LsviUcb(task, features, options);
    }

    @Override
    public void startEpisode(int state) {
        lsvi.startEpisode();
    }

    @Override
    public int act(int step, int state) {
        if (world.actionCount(step, state) == 0) {
            return Policy.NO_ACTION;
        }
        int id = remembered[step].getOrDefault(state, -1);
        return world.action(step, state, id >= 0 ? lsvi.slotOf(step, id) : lsvi.choose(step, read(step, state)));
    }

    @Override
    public void observe(int step, int state, int action, double reward, int next, boolean done) {
        Steps.checkedSlot(world, range, Objects.checkIndex(step, horizon), state, action, reward, next);
        double[] vector = taken.clear().add(features, step, state, action);
        boolean last = step + 1 == horizon || Steps.ends(world, step, next, done);
        lsvi.learn(step, vector, reward, last ? Lsvi.END : remember(step + 1, next));
    }

    private int remember(int step, int state) {
        int id = remembered[step].getOrDefault(state, -1);
        if (id < 0) {
            id = lsvi.remember(step, read(step, state));
            remembered[step].put(state, id);
        }
        return id;
    }

    private ActionRows read(int step, int state) {
        rows.clear();
        for (int slot = 0; slot < world.actionCount(step, state); slot++) {
            rows.add(features, step, state, world.action(step, state, slot));
        }
        return rows;
    }

    @Override
    public Policy policy() {
        return policy;
    }

    /** The optimistic, clipped value f(s,a). Ask just after {@link #startEpisode}, before the bonuses move on. */
    @Override
    public double q(int step, int state, int action) {
        rows.clear().add(features, step, state, action);
        return lsvi.value(step, rows);
    }

    /** β√(φᵀΣ⁻¹φ), in the units of the rewards. */
    public double bonus(int step, int state, int action) {
        rows.clear().add(features, step, state, action);
        return lsvi.bonus(step, rows);
    }

    /**
     * The {@code ellipticalPotential} and its bound, the {@code effectiveDimension} 2 ln det(Σ/λ), both averaged over the
     * steps; the number of {@code plans}; and under the theory preset, the {@code regretBound} so far.
     */
    @Override
    public Map<String, Double> diagnostics() {
        return lsvi.diagnostics();
    }
}
