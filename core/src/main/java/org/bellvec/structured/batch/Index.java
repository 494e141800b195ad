package org.bellvec.structured.batch;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.definition.States;

/** Where a step, a state and an action lie in a table: an offset for each, plus the cells of the values that formulas give. */
public final class Index {
    private static final int[] NO_OFFSETS = {0};

    public final Axis[] computed;
    final int[] computedStrides;
    /** Whether neighbouring actions have neighbouring entries. */
    public final boolean followsActions;

    final boolean followsStates;

    private final int[] byState;
    private final int[] byAction;
    private final int stepStride;

    /** 0 where all have the one offset 0, and otherwise all ones. Loops then need no branch. */
    private final int stateMask;

    private final int actionMask;

    /** An axis that is among the {@code copies} takes its source's point. */
    public Index(Pairs pairs, Space table, Map<Axis, Axis> copies) {
        Map<Axis, Integer> strides = new LinkedHashMap<>();
        table.axes().forEach(axis -> strides.merge(copies.getOrDefault(axis, axis), table.stride(axis), Integer::sum));
        computed = strides.keySet().stream().filter(axis -> !axis.isGiven()).toArray(Axis[]::new);
        computedStrides = IntStream.range(0, computed.length)
                .map(i -> strides.getOrDefault(computed[i], 0))
                .toArray();
        byState = offsets(pairs, pairs.states, strides);
        byAction = offsets(pairs, new States(pairs.actions), strides);
        stepStride = table.stride(pairs.definition.step);
        stateMask = byState.length == 1 ? 0 : -1;
        actionMask = byAction.length == 1 ? 0 : -1;
        followsActions = computed.length == 0 && follows(pairs.actions, strides);
        followsStates = computed.length == 0 && pairs.states.isWhole() && follows(pairs.states.box, strides);
    }

    private static boolean follows(Space space, Map<Axis, Integer> strides) {
        return space.axes().stream().allMatch(part -> strides.getOrDefault(part, 0) == space.stride(part));
    }

    private static int[] offsets(Pairs pairs, States space, Map<Axis, Integer> strides) {
        if (space.box.axes().stream().noneMatch(strides::containsKey)) {
            return NO_OFFSETS;
        }
        pairs.take("The problem", (double) Integer.BYTES * space.size());
        return space.offsets(part -> strides.getOrDefault(part, 0));
    }

    public long fingerprint() {
        return ((long) Arrays.hashCode(byState) << 32)
                ^ (31L * Arrays.hashCode(byAction) + Arrays.hashCode(computedStrides));
    }

    boolean ignoresActions() {
        return actionMask == 0;
    }

    int ofState(int state) {
        return byState[state & stateMask];
    }

    boolean ignoresStates() {
        return stateMask == 0;
    }

    int ofStep(int step) {
        return step * stepStride;
    }

    int ofAction(int action) {
        return byAction[action & actionMask];
    }

    /** As {@link #gather}, for one action of neighbouring states that the table depends on. */
    void gatherCut(int step, int firstState, int action, int count, double[] table, double[] out) {
        int base = ofStep(step) + ofAction(action);
        for (int row = 0; row < count; row++) {
            out[row] = table[base + byState[firstState + row]];
        }
    }

    /** The offsets for one action of neighbouring states that the table depends on. */
    void fillCutOffsets(int step, int firstState, int action, int count, int[] offsets) {
        int base = ofStep(step) + ofAction(action);
        for (int row = 0; row < count; row++) {
            offsets[row] = base + byState[firstState + row];
        }
    }

    /** Reads a table that has no computed axis. */
    void gather(int step, int[] states, int[] actions, int count, double[] table, double[] out) {
        int base = ofStep(step);
        if (ignoresActions() || ignoresStates()) {
            int[] offsets = ignoresActions() ? byState : byAction;
            gatherByOne(ignoresActions() ? states : actions, stateMask | actionMask, offsets, count, table, base, out);
            return;
        }
        for (int row = 0; row < count; row++) {
            out[row] = table[base + byState[states[row]] + byAction[actions[row]]];
        }
    }

    private static void gatherByOne(
            int[] keys, int mask, int[] offsets, int count, double[] table, int base, double[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = table[base + offsets[keys[row] & mask]];
        }
    }

    /** The offsets without those of the computed axes. */
    void fillOffsets(int step, int[] states, int[] actions, int count, int[] offsets) {
        int base = ofStep(step);
        for (int row = 0; row < count; row++) {
            offsets[row] = base + byState[states[row] & stateMask] + byAction[actions[row] & actionMask];
        }
    }

    public static void addStrides(int[] cells, int stride, int count, int[] offsets) {
        for (int row = 0; row < count; row++) {
            offsets[row] += stride * cells[row];
        }
    }
}
