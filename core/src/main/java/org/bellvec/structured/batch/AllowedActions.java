package org.bellvec.structured.batch;

import java.util.Arrays;

/** Each state's actions, as runs of neighbouring ones. A <i>slot</i> is an action's place among those of its state. */
public final class AllowedActions {
    private final int[] firstRun;
    private final int[] starts;
    private final int[] ends;
    /** The slot of each run's first action. */
    private final int[] firstSlots;

    private final int actions;

    /** Whether every state has every action. The arrays are then empty, and each state is its own run. */
    private final boolean isEvery;

    private boolean slotsAreActions = true;
    private boolean canEnd;

    /** Takes over the arrays. A state's count of runs is at the place after its own. Its runs ascend, and do not touch. */
    public AllowedActions(int[] runCounts, int[] starts, int[] ends, int actions) {
        firstRun = runCounts;
        this.starts = starts;
        this.ends = ends;
        this.actions = actions;
        isEvery = runCounts.length == 0;
        firstSlots = new int[starts.length];
        for (int state = 0; state + 1 < firstRun.length; state++) {
            int first = firstRun[state];
            int count = firstRun[state + 1];
            firstRun[state + 1] = first + count;
            canEnd |= count == 0;
            slotsAreActions &= count == 0 || (count == 1 && starts[first] == 0);
            for (int run = first + 1; run < first + count; run++) {
                firstSlots[run] = firstSlots[run - 1] + ends[run - 1] - starts[run - 1];
            }
        }
    }

    public static AllowedActions every(int actions) {
        return new AllowedActions(new int[0], new int[0], new int[0], actions);
    }

    boolean isEvery() {
        return isEvery;
    }

    public int firstRun(int state) {
        return isEvery ? state : firstRun[state];
    }

    public int start(int run) {
        return isEvery ? 0 : starts[run];
    }

    /** The action after the run's last. */
    public int end(int run) {
        return isEvery ? actions : ends[run];
    }

    public int count(int state) {
        if (isEvery) {
            return actions;
        }
        int last = firstRun[state + 1] - 1;
        return last < firstRun[state] ? 0 : firstSlots[last] + ends[last] - starts[last];
    }

    public int action(int state, int slot) {
        if (slotsAreActions) {
            return slot;
        }
        int run = lastUpTo(firstSlots, state, slot);
        return starts[run] + slot - firstSlots[run];
    }

    /** −1 if the state lacks the action. */
    public int slot(int state, int action) {
        if (slotsAreActions) {
            return action >= 0 && action < count(state) ? action : -1;
        }
        int run = runUpTo(state, action);
        return run < firstRun[state + 1] && action >= starts[run] && action < ends[run]
                ? firstSlots[run] + action - starts[run]
                : -1;
    }

    /** The last run that starts at or before the action, or else the first. */
    int runUpTo(int state, int action) {
        return slotsAreActions ? firstRun(state) : lastUpTo(starts, state, action);
    }

    private int lastUpTo(int[] keys, int state, int key) {
        int first = firstRun[state];
        if (firstRun[state + 1] - first <= 1) {
            return first;
        }
        int found = Arrays.binarySearch(keys, first, firstRun[state + 1], key);
        return found >= 0 ? found : Math.max(first, -found - 2);
    }

    public boolean slotsAreActions() {
        return slotsAreActions;
    }

    /** Whether any state has no action. */
    public boolean canEnd() {
        return canEnd;
    }

    public long fingerprint() {
        return ((long) Arrays.hashCode(starts) << 32) ^ (31L * Arrays.hashCode(ends) + Arrays.hashCode(firstRun));
    }
}
