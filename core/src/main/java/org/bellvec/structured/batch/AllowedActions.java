package org.bellvec.structured.batch;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Each state's actions. No condition links two groups of parts, so the actions are all combinations of what each group allows. A
 * <i>slot</i> is an action's place among those of its state.
 */
public final class AllowedActions {
    /** Takes the actions from {@code from} to before {@code to}. */
    @FunctionalInterface
    public interface RunVisitor {
        void take(int ticket, int state, int from, int to);
    }

    private final ActionRuns[] groups;
    private final BitSet terminal;
    private final int actions;
    private final boolean canEnd;
    private final boolean isEvery;
    private final boolean slotsAreActions;

    /** The groups are in the order of their parts, and say nothing of terminal states. */
    public AllowedActions(List<ActionRuns> all, BitSet terminal) {
        actions = all.getLast().stride * all.getLast().actions;
        boolean isFull = all.stream().allMatch(ActionRuns::isFull);
        groups = isFull ? new ActionRuns[] {ActionRuns.every(actions, 1)} : all.toArray(ActionRuns[]::new);
        this.terminal = terminal;
        canEnd = !terminal.isEmpty();
        isEvery = isFull && !canEnd;
        slotsAreActions = all.getLast().slotsAreActions()
                && all.stream().limit(all.size() - 1L).allMatch(ActionRuns::isFull);
    }

    /** Whether every state has every action. */
    boolean isEvery() {
        return isEvery;
    }

    public boolean isTerminal(int state) {
        return canEnd && terminal.get(state);
    }

    public int count(int step, int state) {
        if (isTerminal(state)) {
            return 0;
        }
        int count = 1;
        for (ActionRuns group : groups) {
            count *= group.count(group.row(step, state));
        }
        return count;
    }

    /** The pairs of all steps. */
    public long total(int steps, int states) {
        if (isEvery) {
            return (long) steps * states * actions;
        }
        int distinct = Arrays.stream(groups).anyMatch(ActionRuns::readsStep) ? steps : 1;
        long total = 0;
        for (int step = 0; step < distinct; step++) {
            for (int state = 0; state < states; state++) {
                total += count(step, state);
            }
        }
        return total * (steps / distinct);
    }

    public int action(int step, int state, int slot) {
        if (slotsAreActions) {
            return slot;
        }
        int action = 0;
        int left = slot;
        for (int i = 0; i < groups.length - 1; i++) {
            int row = groups[i].row(step, state);
            action += groups[i].stride * groups[i].action(row, left % groups[i].count(row));
            left /= groups[i].count(row);
        }
        ActionRuns last = groups[groups.length - 1];
        return action + last.stride * last.action(last.row(step, state), left);
    }

    /** −1 if the state lacks the action. */
    public int slot(int step, int state, int action) {
        if (isTerminal(state) || action < 0 || action >= actions) {
            return -1;
        }
        if (groups.length == 1) {
            return groups[0].slot(groups[0].row(step, state), action);
        }
        return slotFrom(0, step, state, action);
    }

    /** Among the combinations of this group and the later ones. */
    private int slotFrom(int firstGroup, int step, int state, int action) {
        int slot = 0;
        for (int i = groups.length - 1; i >= firstGroup; i--) {
            int row = groups[i].row(step, state);
            int own = groups[i].slot(row, action / groups[i].stride % groups[i].actions);
            if (own < 0) {
                return -1;
            }
            slot = slot * groups[i].count(row) + own;
        }
        return slot;
    }

    /** Visits the state's allowed actions within a range, in ascending runs. */
    public void forEachRun(int step, int ticket, int state, int from, int to, RunVisitor visitor) {
        if (isTerminal(state)) {
            return;
        }
        ActionRuns first = groups[0];
        int row = first.row(step, state);
        int end = Math.min(to, actions);
        for (int base = groups.length == 1 ? 0 : from - from % first.actions; base < end; base += first.actions) {
            int endRun = groups.length == 1 || slotFrom(1, step, state, base) >= 0 ? first.firstRun(row + 1) : 0;
            for (int run = first.runUpTo(row, from - base); run < endRun && base + first.start(run) < end; run++) {
                int start = Math.max(from, base + first.start(run));
                int stop = Math.min(end, base + first.end(run));
                if (start < stop) {
                    visitor.take(ticket, state, start, stop);
                }
            }
        }
    }

    public boolean slotsAreActions() {
        return slotsAreActions;
    }

    /** Whether any state has no action. */
    public boolean canEnd() {
        return canEnd;
    }
}
