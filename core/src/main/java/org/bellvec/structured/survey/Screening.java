package org.bellvec.structured.survey;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Batcher;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Rule;

/** Asks the conditions once, at every state and action. */
public final class Screening extends Batcher {
    private final Pairs pairs;
    private final List<Rule> conditions;
    private final BitSet terminal;

    /** Shared by the threads, which have different states. */
    private final int[] runCounts;

    private Runs runs = new Runs();
    private int lastState = -1;

    /** The runs of allowed actions in a range of states. */
    private static final class Runs {
        final IntArrayList starts = new IntArrayList();
        final IntArrayList ends = new IntArrayList();

        /** The first state that needs an action and has none, or −1. */
        int stuck = -1;
    }

    private Screening(Pairs pairs, BitSet terminal, int[] runCounts) {
        super(pairs);
        this.pairs = pairs;
        this.terminal = terminal;
        this.runCounts = runCounts;
        conditions = pairs.definition.conditions;
    }

    /** The states in which a condition on the state holds. */
    public static BitSet members(Pairs pairs, Rule rule) {
        BitSet members = new BitSet();
        Batcher asking = new Batcher(pairs) {
            @Override
            public void handle() {
                batch.fillInputs(rule);
                for (int row = 0, first = rows.firstState(); row < rows.size(); ) {
                    int start = batch.columns.skip(rule, row, rows.size(), false);
                    int end = batch.columns.skip(rule, start, rows.size(), true);
                    if (end == row) {
                        throw new Diagnosis(pairs, 0, first + row, -1).ofAny(List.of(rule));
                    }
                    members.set(first + start, first + end);
                    row = end;
                }
            }
        };
        for (int state = 0; state < pairs.states.size(); state++) {
            asking.take(0, state, 0, 1);
        }
        asking.flush();
        return members;
    }

    public static AllowedActions allowed(Pairs pairs, Tasks tasks) {
        if (pairs.definition.conditions.isEmpty() && pairs.definition.endings.isEmpty()) {
            return AllowedActions.every(pairs.actions.size());
        }
        BitSet terminal = new BitSet();
        pairs.definition.endings.forEach(rule -> terminal.or(members(pairs, rule)));
        int[] runCounts = new int[pairs.states.size() + 1];
        List<Runs> parts = tasks.map(
                "Checking",
                pairs.states.size(),
                pairs.definition.conditions.isEmpty() ? 1 : pairs.actions.size(),
                () -> new Screening(pairs, terminal, runCounts),
                Screening::screen);
        IntArrayList starts = new IntArrayList();
        IntArrayList ends = new IntArrayList();
        for (Runs part : parts) {
            if (part.stuck >= 0) {
                throw new Diagnosis(pairs, 0, part.stuck, -1)
                        .fault("", "no action is allowed. Allow one, or declare the state terminal(...)");
            }
            starts.addElements(starts.size(), part.starts.elements(), 0, part.starts.size());
            ends.addElements(ends.size(), part.ends.elements(), 0, part.ends.size());
        }
        return new AllowedActions(runCounts, starts.toIntArray(), ends.toIntArray(), pairs.actions.size());
    }

    private Runs screen(int from, int to) {
        runs = new Runs();
        lastState = -1;
        for (int state = from; state < to; state++) {
            if (!terminal.get(state) && conditions.isEmpty()) {
                allow(state, 0, pairs.actions.size());
            } else if (!terminal.get(state)) {
                take(0, state, 0, pairs.actions.size());
            }
        }
        flush();
        for (int state = from; state < to && runs.stuck < 0; state++) {
            runs.stuck = runCounts[state + 1] == 0 && !terminal.get(state) ? state : -1;
        }
        // They are held twice while the ranges are joined.
        pairs.take("The list of allowed actions", 8.0 * Integer.BYTES * runs.starts.size());
        return runs;
    }

    @Override
    public void handle() {
        sift(0, 0, rows.size());
    }

    /** As with &&, a condition is asked only in rows where the earlier ones hold. */
    private void sift(int condition, int from, int to) {
        Rule rule = conditions.get(condition);
        batch.fillInputs(rule);
        int sound = firstBroken(rule, from, to);
        for (int row = from; row < to; ) {
            int start = batch.columns.skip(rule, row, sound, false);
            int end = batch.columns.skip(rule, start, sound, true);
            if (end == row) {
                throw new Diagnosis(pairs, 0, rows.states()[row], rows.actions()[row]).ofAny(conditions);
            } else if (start < end && condition + 1 < conditions.size()) {
                sift(condition + 1, start, end);
            } else if (start < end) {
                allowRows(start, end);
            }
            row = end;
        }
    }

    /** A comparison with a broken post-decision value would be false, and hide the fault. */
    private int firstBroken(Rule condition, int from, int to) {
        int sound = to;
        List<Axis> inputs = condition.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            sound = inputs.get(i).isGiven() ? sound : firstNaN(batch.columns.of(inputs.get(i)), from, sound);
        }
        return sound;
    }

    private static int firstNaN(double[] values, int from, int to) {
        int row = from;
        while (row < to && !Double.isNaN(values[row])) {
            row++;
        }
        return row;
    }

    private void allowRows(int from, int to) {
        if (rows.isStretch()) {
            allow(rows.firstState(), rows.firstAction() + from, rows.firstAction() + to);
            return;
        }
        int[] states = rows.states();
        int[] actions = rows.actions();
        for (int row = from; row < to; ) {
            int count = Math.min(to - row, pairs.actions.size() - actions[row]);
            allow(states[row], actions[row], actions[row] + count);
            row += count;
        }
    }

    private void allow(int state, int start, int end) {
        if (state == lastState && runs.ends.topInt() == start) {
            runs.ends.set(runs.ends.size() - 1, end);
        } else {
            lastState = state;
            runCounts[state + 1]++;
            runs.starts.add(start);
            runs.ends.add(end);
        }
    }
}
