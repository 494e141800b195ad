package org.bellvec.structured.survey;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.bellvec.runtime.Memory;
import org.bellvec.structured.batch.ActionRuns;
import org.bellvec.structured.batch.Batcher;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.definition.States;

/** Asks the conditions on a group of parts of the action: at each of its actions, in one of each set of states that they read alike. */
public final class Screening extends Batcher {
    private final Question question;
    private final Pairs pairs;
    private final List<Rule> conditions;

    private Runs runs = new Runs();
    private final int firstRow;
    private int lastState = -1;

    /**
     * @param own the sets of states, and the group's actions
     * @param examples the first state of each set
     * @param runCounts shared by the threads, which have different sets
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Question(Pairs whole, Pairs own, int[] examples, List<Rule> conditions, int[] runCounts) {
        int stride() {
            return whole.actions.stride(own.actions.axes().getFirst());
        }

        Diagnosis at(int step, int set, int action) {
            return new Diagnosis(whole, 0, step, examples[set], action < 0 ? -1 : action * stride());
        }
    }

    /** The runs of allowed actions in a range of states. */
    private static final class Runs {
        final IntArrayList starts = new IntArrayList();
        final IntArrayList ends = new IntArrayList();
    }

    private Screening(Question question, int step) {
        super(question.own);
        this.question = question;
        pairs = question.own;
        conditions = question.conditions;
        batch.step = step;
        firstRow = step * pairs.states.size();
    }

    /** No condition reads parts of two groups. Those that read none go with the first. */
    public static List<ActionRuns> of(Pairs pairs, List<List<Axis>> groups, BitSet terminal, Tasks tasks) {
        Definition definition = pairs.definition;
        List<ActionRuns> found = new ArrayList<>();
        for (List<Axis> group : groups) {
            List<Rule> conditions = definition.conditions.stream()
                    .filter(rule -> {
                        List<Axis> parts = Space.only(Axis.Kind.ACTION, definition.scopeOf(List.of(rule)));
                        return parts.isEmpty() ? found.isEmpty() : group.containsAll(parts);
                    })
                    .toList();
            found.add(
                    conditions.isEmpty() || terminal.cardinality() == pairs.states.size()
                            ? ActionRuns.every((int) Space.count(group), pairs.actions.stride(group.getFirst()))
                            : of(pairs, new Space(group), conditions, terminal, tasks));
        }
        return found;
    }

    private static ActionRuns of(Pairs pairs, Space actions, List<Rule> conditions, BitSet terminal, Tasks tasks) {
        List<Axis> scope = pairs.definition.scopeOf(conditions);
        Space read = new Space(Space.only(Axis.Kind.STATE, scope));
        int[] setOf = pairs.states.offsets(read::stride);
        States sets = States.of(read, findCells(setOf, terminal));
        int[] examples = findExamples(sets, setOf, terminal);
        int steps = (int) Space.count(Space.only(Axis.Kind.STEP, scope));
        pairs.take("The list of allowed actions", Integer.BYTES * ((double) steps * sets.size() + setOf.length));
        Memory.grownCapacity("The list of allowed actions", (long) steps * sets.size() + 1, 0);
        int[] runCounts = new int[steps * sets.size() + 1];
        Question question = new Question(pairs, pairs.part(sets, actions), examples, conditions, runCounts);
        Runs all = new Runs();
        for (int next = 0; next < steps; next++) {
            int step = next;
            for (Runs part : tasks.map(
                    "Checking", sets.size(), actions.size(), () -> new Screening(question, step), Screening::screen)) {
                all.starts.addAll(part.starts);
                all.ends.addAll(part.ends);
            }
        }
        return new ActionRuns(
                actions.size(),
                question.stride(),
                sets.size() == 1 ? new int[0] : setOf,
                steps == 1 ? 0 : sets.size(),
                runCounts,
                all.starts.toIntArray(),
                all.ends.toIntArray());
    }

    private static BitSet findCells(int[] cellOf, BitSet terminal) {
        BitSet met = new BitSet();
        for (int state = 0; state < cellOf.length; state++) {
            if (!terminal.get(state)) {
                met.set(cellOf[state]);
            }
        }
        return met;
    }

    /** It also replaces each state's cell by the number of its set. */
    private static int[] findExamples(States sets, int[] cellOf, BitSet terminal) {
        int[] examples = new int[sets.size()];
        for (int state = cellOf.length - 1; state >= 0; state--) {
            if (terminal.get(state)) {
                cellOf[state] = 0;
            } else {
                cellOf[state] = sets.at(cellOf[state]);
                examples[cellOf[state]] = state;
            }
        }
        return examples;
    }

    private Runs screen(int from, int to) {
        runs = new Runs();
        lastState = -1;
        for (int state = from; state < to; state++) {
            take(0, state, 0, pairs.actions.size());
        }
        flush();
        for (int state = from; state < to; state++) {
            if (question.runCounts[firstRow + state + 1] == 0) {
                throw question.at(batch.step, state, -1)
                        .fault("", "no action is allowed. Allow one, or declare the state terminal(...)");
            }
        }
        // They are held twice while the ranges are joined.
        question.whole.take("The list of allowed actions", 8.0 * Integer.BYTES * runs.starts.size());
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
                throw question.at(batch.step, rows.states()[row], rows.actions()[row])
                        .ofAny(conditions);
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
            question.runCounts[firstRow + state + 1]++;
            runs.starts.add(start);
            runs.ends.add(end);
        }
    }
}
