package org.bellvec.linear.lsvi;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.bellvec.linear.FittedQ;
import org.bellvec.linear.TypedFeatures;

/** {@link Lsvi} over states that are objects. Equal states share their cached values. */
public final class TypedLsvi<S> {
    public final Lsvi lsvi;
    private final TypedFeatures<S> features;
    private final int actions;
    private final FittedQ.Availability<S> availability;
    private final List<Object2IntOpenHashMap<S>> remembered;
    private final ActionRows taken;
    private final ActionRows rows;

    public TypedLsvi(
            Lsvi lsvi, int horizon, TypedFeatures<S> features, int actions, FittedQ.Availability<S> availability) {
        this.lsvi = lsvi;
        this.features = features;
        this.actions = actions;
        this.availability = availability;
        remembered =
                Stream.generate(Object2IntOpenHashMap<S>::new).limit(horizon).toList();
        taken = new ActionRows(features.dimension(), lsvi.dimension);
        rows = new ActionRows(features.dimension(), lsvi.dimension);
    }

    public int act(int step, S state) {
        return rows.action(lsvi.choose(step, read(step, state)));
    }

    public double q(int step, S state, int action) {
        rows.clear().add(features, step, state, action);
        return lsvi.value(step, rows);
    }

    public void learn(int step, S state, int action, double reward, S next, boolean done) {
        if (step < 0 || step >= remembered.size() || action < 0 || action >= actions) {
            throw new IllegalArgumentException("Step " + step + ", action " + action + " is outside the "
                    + remembered.size() + " steps and " + actions + " actions");
        }
        double[] vector = taken.clear().add(features, step, state, action);
        lsvi.learn(step, vector, reward, done || step + 1 == remembered.size() ? Lsvi.END : remember(step + 1, next));
    }

    private int remember(int step, S state) {
        int id = remembered.get(step).getOrDefault(state, -1);
        if (id < 0) {
            id = lsvi.remember(step, read(step, state));
            remembered.get(step).put(state, id);
        }
        return id;
    }

    private ActionRows read(int step, S state) {
        rows.clear();
        for (int action = 0; action < actions; action++) {
            if (availability.allows(step, state, action)) {
                rows.add(features, step, state, action);
            }
        }
        if (rows.count() == 0) {
            throw new IllegalArgumentException(
                    "State " + state + " has no action at step " + step + ", and the episode is not done");
        }
        return rows;
    }
}
