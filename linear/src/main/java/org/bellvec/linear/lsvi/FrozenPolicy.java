package org.bellvec.linear.lsvi;

import static org.bellvec.simd.LinearKernels.PANEL;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.bellvec.model.Environment;
import org.bellvec.model.Features;
import org.bellvec.model.Policy;
import org.bellvec.simd.LinearKernels;

/** The policy that a {@link NumberedLsvi} had. A bonus costs O(d²), so actions are worked out when first asked for, a panel of states at a time. Thread-safe. */
final class FrozenPolicy implements Policy {
    private final Environment world;
    private final Features features;
    private final FrozenStep[] steps;

    /** By step: the slots of the states that had been reached, and the actions of each panel that has been asked for. */
    private final Int2IntMap[] reached;

    private final int[][][] actions;

    FrozenPolicy(Environment world, Features features, FrozenStep[] steps, Int2IntMap[] reached) {
        this.world = world;
        this.features = features;
        this.steps = steps;
        this.reached = reached;
        actions = new int[steps.length][0][];
    }

    @Override
    public synchronized int action(int step, int state) {
        if (actions[step].length == 0) {
            actions[step] = new int[LinearKernels.panels(world.states())][];
        }
        int panel = Objects.checkIndex(state, world.states()) / PANEL;
        if (actions[step][panel] == null) {
            actions[step][panel] = choose(step, panel * PANEL);
        }
        return actions[step][panel][state % PANEL];
    }

    private int[] choose(int step, int first) {
        ActionRows rows = new ActionRows(features.dimension(), steps[step].dimension());
        int[] slots = steps[step].slots(
                Math.min(PANEL, world.states() - first), i -> rows.read(features, world, step, first + i));
        return IntStream.range(first, first + slots.length)
                .map(state -> world.actionCount(step, state) == 0
                        ? NO_ACTION
                        : world.action(step, state, reached[step].getOrDefault(state, slots[state - first])))
                .toArray();
    }

    @Override
    public OptionalInt steps() {
        return OptionalInt.of(steps.length);
    }
}
