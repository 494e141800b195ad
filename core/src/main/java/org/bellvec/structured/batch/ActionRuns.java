package org.bellvec.structured.batch;

import java.util.Arrays;

/**
 * The allowed actions of a group of neighbouring parts of the action, as runs of neighbouring ones. States that the conditions cannot
 * tell apart share a <i>row</i> of runs.
 */
public final class ActionRuns {
    /** The group's own actions, and what each adds to the number of a whole one. */
    final int actions;

    final int stride;
    private final int[] rowOfState;
    private final int rowsPerStep;
    private final int[] firstRun;
    private final int[] starts;
    private final int[] ends;

    /** The slot of each run's first action. */
    private final int[] firstSlots;

    private boolean slotsAreActions = true;
    private boolean isFull = true;

    /**
     * Takes over the arrays. A row's runs ascend, and do not touch.
     *
     * @param rowOfState at step 0; empty if all states have row 0
     * @param rowsPerStep 0 unless the conditions read the step
     * @param runCounts a row's count of runs is at the place after its own
     */
    public ActionRuns(
            int actions, int stride, int[] rowOfState, int rowsPerStep, int[] runCounts, int[] starts, int[] ends) {
        this.actions = actions;
        this.stride = stride;
        this.rowOfState = rowOfState;
        this.rowsPerStep = rowsPerStep;
        this.starts = starts;
        this.ends = ends;
        firstRun = runCounts;
        firstSlots = new int[starts.length];
        for (int row = 0; row + 1 < firstRun.length; row++) {
            int first = firstRun[row];
            int count = firstRun[row + 1];
            firstRun[row + 1] = first + count;
            slotsAreActions &= count == 0 || (count == 1 && starts[first] == 0);
            isFull &= count == 0 || (count == 1 && ends[first] - starts[first] == actions);
            for (int run = first + 1; run < first + count; run++) {
                firstSlots[run] = firstSlots[run - 1] + ends[run - 1] - starts[run - 1];
            }
        }
    }

    public static ActionRuns every(int actions, int stride) {
        return new ActionRuns(actions, stride, new int[0], 0, new int[] {0, 1}, new int[] {0}, new int[] {actions});
    }

    int row(int step, int state) {
        return step * rowsPerStep + (rowOfState.length == 0 ? 0 : rowOfState[state]);
    }

    /** In a problem without steps. The action is the group's own. */
    public boolean allows(int state, int action) {
        return isFull || slot(row(0, state), action) >= 0;
    }

    boolean readsStep() {
        return rowsPerStep > 0;
    }

    int firstRun(int row) {
        return firstRun[row];
    }

    int start(int run) {
        return starts[run];
    }

    /** The action after the run's last. */
    int end(int run) {
        return ends[run];
    }

    int count(int row) {
        int last = firstRun[row + 1] - 1;
        return last < firstRun[row] ? 0 : firstSlots[last] + ends[last] - starts[last];
    }

    int action(int row, int slot) {
        int run = lastUpTo(firstSlots, row, slot);
        return starts[run] + slot - firstSlots[run];
    }

    /** −1 if the row lacks the action. */
    int slot(int row, int action) {
        int run = runUpTo(row, action);
        return run < firstRun[row + 1] && action >= starts[run] && action < ends[run]
                ? firstSlots[run] + action - starts[run]
                : -1;
    }

    /** The last run that starts at or before the action, or else the first. */
    int runUpTo(int row, int action) {
        return lastUpTo(starts, row, action);
    }

    private int lastUpTo(int[] keys, int row, int key) {
        int first = firstRun[row];
        if (firstRun[row + 1] - first <= 1) {
            return first;
        }
        int found = Arrays.binarySearch(keys, first, firstRun[row + 1], key);
        return found >= 0 ? found : Math.max(first, -found - 2);
    }

    boolean slotsAreActions() {
        return slotsAreActions;
    }

    /** Whether every row that has an action has all. */
    boolean isFull() {
        return isFull;
    }
}
