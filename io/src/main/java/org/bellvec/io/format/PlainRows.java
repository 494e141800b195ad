package org.bellvec.io.format;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.runtime.CompensatedSum;

/**
 * A stationary model as formats without endings see it. An ending leads to a copy of its next state, after the model's own states.
 * The copies and the terminal states loop on themselves for nothing. A row's branches ascend by target, and those to one target are
 * merged if they pay the same. Intervals stay apart and in their own order.
 */
public final class PlainRows {
    /** Receives the rows in order. The row is valid during the call. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int state, int action, PlainRows row) throws IOException;
    }

    private final Model model;
    private final List<Model> views;
    private final RowKind kind;
    private final JointRow outcomes;

    /** The states that endings lead to, ascending. */
    private final int[] copied;

    /** The target above the outcome. */
    private final LongArrayList order = new LongArrayList();

    /** Of each branch. */
    private final IntArrayList successors = new IntArrayList();

    private final IntArrayList firstOutcomes = new IntArrayList();
    private final DoubleArrayList probabilities = new DoubleArrayList();
    private int rowState;

    /** −1 in a loop that was added. */
    private int rowAction;

    private final BitSet varying = new BitSet();
    private boolean hasTerminals;
    private long rows;
    private long entries;

    /** The views are the model under each of the rewards to write. */
    public PlainRows(Model model, List<Model> views, String format) throws IOException {
        if (model.steps().isPresent()) {
            throw new IllegalArgumentException(format + " cannot hold a model that differs by step. Write CSV");
        }
        this.model = model;
        this.views = views;
        kind = RowKind.of(model);
        outcomes = new JointRow(model, views);
        copied = endingTargets();
        forEach((_, _, row) -> {
            rows++;
            entries += row.size();
            for (int view = 0; view < views.size(); view++) {
                if (row.varies(view)) {
                    varying.set(view);
                }
            }
        });
    }

    private int[] endingTargets() {
        BitSet targets = new BitSet();
        for (int state = 0; state < model.states(); state++) {
            hasTerminals |= model.actionCount(0, state) == 0;
            for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                outcomes.load(0, state, model.action(0, state, slot));
                for (int i = 0; i < outcomes.size(); i++) {
                    if (outcomes.done(i) && outcomes.upper(i) > 0) {
                        targets.set(outcomes.next(i));
                    }
                }
            }
        }
        return targets.stream().toArray();
    }

    public int states() {
        return model.states() + copied.length;
    }

    /** The model's state that an added one is a copy of. */
    int original(int copy) {
        return copied[copy - model.states()];
    }

    /** A named set with the copies of its states, since an ending reaches its target. */
    public IntStream members(String set) {
        return IntStream.concat(
                model.stateSets().members(set).filter(state -> state < model.states()),
                model.stateSets()
                        .members(set)
                        .map(state -> Arrays.binarySearch(copied, state))
                        .filter(place -> place >= 0)
                        .map(place -> model.states() + place));
    }

    public long rows() {
        return rows;
    }

    public long entries() {
        return entries;
    }

    public int views() {
        return views.size();
    }

    public boolean hasIntervals() {
        return kind == RowKind.INTERVALS;
    }

    /** Whether some pair's outcomes pay different amounts. */
    public boolean rewardsVary() {
        return !varying.isEmpty();
    }

    public boolean rewardsVary(int view) {
        return varying.get(view);
    }

    /** How these rows differ from the model. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (copied.length > 0) {
            notes.add("for other tools, transitions that end the episode lead to extra states from " + model.states()
                    + " on, which loop for nothing");
        }
        if (hasTerminals) {
            notes.add("for other tools, terminal states have one action, which loops for nothing");
        }
        if (rewardsVary() && !hasIntervals()) {
            notes.add("for other tools, rewards that differ by next state are their mean");
        }
        return notes;
    }

    public void forEach(Visitor visitor) throws IOException {
        for (rowState = 0; rowState < states(); rowState++) {
            int count = rowState < model.states() ? model.actionCount(0, rowState) : 0;
            for (int slot = 0; slot < Math.max(1, count); slot++) {
                rowAction = count == 0 ? -1 : model.action(0, rowState, slot);
                successors.clear();
                firstOutcomes.clear();
                probabilities.clear();
                if (count == 0) {
                    successors.add(rowState);
                    probabilities.add(1);
                } else {
                    listBranches();
                }
                visitor.visit(rowState, Math.max(0, rowAction), this);
            }
        }
    }

    private void listBranches() {
        outcomes.load(0, rowState, rowAction);
        order.clear();
        for (int i = 0; i < outcomes.size(); i++) {
            if (outcomes.upper(i) > 0) {
                int next = outcomes.next(i);
                long target = outcomes.done(i) ? model.states() + Arrays.binarySearch(copied, next) : next;
                order.add((target << Integer.SIZE) | i);
            }
        }
        if (!hasIntervals()) {
            Arrays.sort(order.elements(), 0, order.size());
        }
        for (int from = 0, to = 0; from < order.size(); from = to) {
            long first = order.getLong(from);
            CompensatedSum mass = new CompensatedSum();
            do {
                mass.add(outcomes.upper((int) order.getLong(to++)));
            } while (to < order.size() && merges(first, order.getLong(to)));
            successors.add((int) (first >>> Integer.SIZE));
            firstOutcomes.add((int) first);
            probabilities.add(mass.value());
        }
    }

    private boolean merges(long one, long other) {
        boolean same = !hasIntervals() && one >>> Integer.SIZE == other >>> Integer.SIZE;
        for (int view = 0; same && kind != RowKind.RATES && view < views.size(); view++) {
            same = outcomes.reward(view, (int) one) == outcomes.reward(view, (int) other);
        }
        return same;
    }

    /** Whether this row's branches pay different amounts. In continuous time a pair has only its reward rate. */
    boolean varies(int view) {
        for (int branch = 1; kind != RowKind.RATES && branch < size(); branch++) {
            if (reward(view, branch) != reward(view, 0)) {
                return true;
            }
        }
        return false;
    }

    /** The expected reward in one of the views. */
    public double reward(int view) {
        return rowAction < 0 ? 0 : views.get(view).reward(0, rowState, rowAction);
    }

    public double reward(int view, int branch) {
        return rowAction < 0 ? 0 : outcomes.reward(view, firstOutcomes.getInt(branch));
    }

    public int size() {
        return successors.size();
    }

    public int successor(int branch) {
        return successors.getInt(branch);
    }

    public double probability(int branch) {
        return probabilities.getDouble(branch);
    }

    public double lower(int branch) {
        return rowAction < 0 ? 1 : outcomes.lower(firstOutcomes.getInt(branch));
    }

    public double upper(int branch) {
        return probability(branch);
    }
}
