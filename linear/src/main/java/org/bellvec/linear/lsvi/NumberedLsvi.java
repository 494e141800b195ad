package org.bellvec.linear.lsvi;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.bellvec.learning.Task;
import org.bellvec.model.Environment;
import org.bellvec.model.Features;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardRange;
import org.bellvec.tabular.Freezable;
import org.bellvec.tabular.Steps;
import org.bellvec.tabular.UnitScale;

/** {@link Lsvi} over numbered states, and its policy. */
public final class NumberedLsvi implements Policy, Freezable {
    public final Lsvi lsvi;
    private final Environment world;
    private final RewardRange range;
    private final Features features;
    private final int horizon;
    private final Int2IntOpenHashMap[] remembered;
    private final ActionRows taken;
    private final ActionRows rows;

    public NumberedLsvi(Task task, Features features, UnitScale scale, Exploration exploration, boolean lazy) {
        world = task.environment();
        horizon = task.horizon();
        range = world.rewardRange();
        this.features = features;
        int dimension = features.dimension();
        lsvi = new Lsvi(
                dimension, horizon, scale, exploration, lazy, task.options().kernels());
        remembered = new Int2IntOpenHashMap[horizon];
        Arrays.setAll(remembered, _ -> new Int2IntOpenHashMap());
        taken = new ActionRows(dimension, lsvi.dimension);
        rows = new ActionRows(dimension, lsvi.dimension);
    }

    /** Checks that the task fits its world first. */
    public static UnitScale scale(Task task, OptionalDouble cap) {
        Steps.requireFits(task.environment(), task.horizon(), task.minimizes());
        return UnitScale.of(task.environment(), task.horizon(), task.minimizes(), cap);
    }

    @Override
    public int action(int step, int state) {
        if (world.actionCount(step, state) == 0) {
            return Policy.NO_ACTION;
        }
        int id = remembered[step].getOrDefault(state, -1);
        return world.action(step, state, id >= 0 ? lsvi.slotOf(step, id) : lsvi.choose(step, read(step, state)));
    }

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
        return rows.read(features, world, step, state);
    }

    @Override
    public Policy frozen() {
        Int2IntMap[] slots = new Int2IntMap[horizon];
        Arrays.setAll(slots, step -> {
            Int2IntMap copy = remembered[step].clone();
            copy.int2IntEntrySet().forEach(entry -> entry.setValue(lsvi.slotOf(step, entry.getIntValue())));
            return copy;
        });
        return new FrozenPolicy(
                world,
                features,
                IntStream.range(0, horizon).mapToObj(lsvi::frozen).toArray(FrozenStep[]::new),
                slots);
    }

    /** One action's features, valid until the next call. */
    public ActionRows read(int step, int state, int action) {
        rows.clear().add(features, step, state, action);
        return rows;
    }
}
