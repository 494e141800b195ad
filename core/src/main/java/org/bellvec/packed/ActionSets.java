package org.bellvec.packed;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The actions of each state, ascending. Each distinct set is stored once. Filled in state order, then read-only. */
public final class ActionSets {
    private final int states;
    private final List<int[]> sets = new ArrayList<>();
    private final Map<IntBuffer, Integer> numbers = new HashMap<>();
    private int @Nullable [] setOfState;
    private int latest;
    private boolean slotsAreActions = true;

    ActionSets(int states) {
        this.states = states;
    }

    void set(int state, int[] actions, int from, int to) {
        if (sets.isEmpty() || !Arrays.equals(sets.get(latest), 0, sets.get(latest).length, actions, from, to)) {
            int[] set = Arrays.copyOfRange(actions, from, to);
            latest = numbers.computeIfAbsent(IntBuffer.wrap(set), _ -> sets.size());
            if (latest == sets.size()) {
                sets.add(set);
                slotsAreActions &= set.length == 0 || set[set.length - 1] == set.length - 1;
            }
        }
        if (latest != 0) {
            if (setOfState == null) {
                setOfState = new int[states];
            }
            setOfState[state] = latest;
        }
    }

    private int[] of(int state) {
        return sets.get(setOfState == null ? 0 : setOfState[state]);
    }

    int states() {
        return states;
    }

    boolean slotsAreActions() {
        return slotsAreActions;
    }

    public int count(int state) {
        return of(state).length;
    }

    public int action(int state, int slot) {
        return of(state)[slot];
    }

    /** The action's place among the state's actions, or a negative number if the state lacks it. */
    public int slot(int state, int action) {
        int[] set = of(state);
        if (slotsAreActions) {
            return action < set.length ? action : -1;
        }
        return Arrays.binarySearch(set, action);
    }
}
