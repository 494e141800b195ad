package org.bellvec.planning.simulation;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.bellvec.backup.Events;
import org.bellvec.graph.Choices;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.jspecify.annotations.Nullable;

/**
 * The events of each state under a policy, in continuous time. A random policy shares out the time among its actions, so each
 * one's rates count by its share. States are listed when they are first visited. It serves one thread.
 */
final class JumpChain {
    /** The states and events that are remembered, which take a few megabytes. */
    private static final int MOST_KEPT = 1 << 16;

    /** @param rateSoFar the sum of this event's rate and those before it */
    record Event(double rateSoFar, int action, int next, double lumpSum, boolean ends) {}

    /** What happens in one state. */
    static final class Row {
        private final List<Event> events = new ArrayList<>();
        /** Of all events. */
        double rate;
        /** Without the events' lump sums. */
        double rewardRate;
        /** With their mean. */
        double meanRewardRate;

        /** An event that changes nothing would only take time. */
        private void add(int state, int action, int next, double ownRate, double lumpSum, boolean ends) {
            if (ownRate > 0 && (next != state || lumpSum != 0 || ends)) {
                rate += ownRate;
                events.add(new Event(rate, action, next, lumpSum, ends));
            }
        }

        /** The event that a uniform number from 0 to 1 chooses. */
        Event pick(double uniform) {
            double point = uniform * rate;
            int low = 0;
            int high = events.size() - 1;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (events.get(middle).rateSoFar > point) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            return events.get(low);
        }
    }

    private final Model model;
    private final Policy policy;
    private final double uniformRate;
    private final Events.@Nullable Lister lister;
    private final Int2ObjectOpenHashMap<Row> rows = new Int2ObjectOpenHashMap<>();
    private long kept;

    JumpChain(Model model, Policy policy) {
        this.model = model;
        this.policy = policy;
        uniformRate = model.uniformRate().orElseThrow();
        lister = model.unwrap(Events.class).map(Events::newLister).orElse(null);
    }

    Row row(int state) {
        Row known = rows.get(state);
        if (known != null) {
            return known;
        }
        Row row = new Row();
        Choices.forEach(model, policy, 0, state, (_, action, share) -> add(row, state, action, share));
        if (kept > MOST_KEPT) {
            rows.clear();
            kept = 0;
        }
        rows.put(state, row);
        kept += 1 + row.events.size();
        return row;
    }

    private void add(Row row, int state, int action, double share) {
        double mean = model.reward(0, state, action);
        row.meanRewardRate += share * mean;
        if (lister == null) {
            row.rewardRate += share * mean;
            model.forEachTransition(
                    0,
                    state,
                    action,
                    (next, probability, _, done) ->
                            row.add(state, action, next, share * (probability * uniformRate), 0, done));
        } else {
            row.rewardRate += share
                    * lister.list(
                            state,
                            action,
                            (next, rate, lumpSum) -> row.add(state, action, next, share * rate, lumpSum, false));
        }
    }
}
