package org.bellvec.io.format;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bellvec.model.Model;

/**
 * A stationary model as formats without endings see it: an expected reward for each pair, and distinct successors in
 * order. Endings lead to one extra state, and a state without actions loops on itself for nothing. That changes no value.
 * Intervals have no expected reward, so their outcomes stay apart and in their own order.
 */
public final class PlainRows {
    /** Receives the rows in order. The row is valid during the call. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int state, int action, PlainRows row) throws IOException;
    }

    private final Model model;
    private final IntArrayList successors = new IntArrayList();
    private final double[] masses;
    private final List<Model> views;
    private final boolean intervals;
    private final DoubleArrayList lowers = new DoubleArrayList();
    private final DoubleArrayList uppers = new DoubleArrayList();
    private final DoubleArrayList paid = new DoubleArrayList();
    private int rowState;

    /** −1 in a loop that was added. */
    private int rowAction;

    private boolean hasEndings;
    private boolean hasTerminals;
    private boolean rewardsVary;
    private long rows;
    private long entries;

    /** The views are the model under each of the rewards to write. */
    public PlainRows(Model model, List<Model> views, String format) throws IOException {
        if (model.steps().isPresent()) {
            throw new IllegalArgumentException(format + " cannot hold a model that differs by step. Write CSV");
        }
        this.model = model;
        this.views = views;
        intervals = RowKind.of(model) == RowKind.INTERVALS;
        masses = new double[model.states() + 1];
        forEach((_, _, row) -> {
            rows++;
            entries += row.size();
            for (int view = 0; view < views.size() && !rewardsVary; view++) {
                DoubleArrayList each = outcomeRewards(view);
                rewardsVary = each.doubleStream().anyMatch(reward -> reward != each.getDouble(0));
            }
        });
    }

    public int states() {
        return model.states() + (hasEndings ? 1 : 0);
    }

    public long rows() {
        return rows;
    }

    public long entries() {
        return entries;
    }

    public boolean hasIntervals() {
        return intervals;
    }

    /** Whether some pair's outcomes pay different amounts. */
    public boolean rewardsVary() {
        return rewardsVary;
    }

    /** How this view differs from the model. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (hasEndings) {
            notes.add("transitions that end the episode lead to an extra state, " + model.states()
                    + ", which loops for nothing");
        }
        if (hasTerminals) {
            notes.add("terminal states have one action, which loops for nothing");
        }
        if (rewardsVary && !intervals) {
            notes.add("rewards that differ by next state are written as their mean");
        }
        if (model.holdsCosts()) {
            notes.add("costs are written as they are, with nothing to mark them: minimise them");
        }
        return notes;
    }

    public void forEach(Visitor visitor) throws IOException {
        for (rowState = 0; rowState < states(); rowState++) {
            int count = rowState < model.states() ? model.actionCount(0, rowState) : 0;
            for (int slot = 0; slot < count; slot++) {
                rowAction = model.action(0, rowState, slot);
                Outcomes.forEach(
                        model, 0, rowState, rowAction, (next, lower, upper, _, done) -> add(next, lower, upper, done));
                emit(rowAction, visitor);
            }
            if (count == 0) {
                hasTerminals |= rowState < model.states();
                rowAction = -1;
                add(rowState, 1, 1, false);
                emit(0, visitor);
            }
        }
    }

    private void add(int next, double lower, double upper, boolean done) {
        if (upper > 0) {
            hasEndings |= done;
            int target = done ? model.states() : next;
            if (intervals) {
                successors.add(target);
                lowers.add(lower);
                uppers.add(upper);
                return;
            }
            if (masses[target] == 0) {
                successors.add(target);
            }
            masses[target] += upper;
        }
    }

    private void emit(int action, Visitor visitor) throws IOException {
        if (!intervals) {
            Arrays.sort(successors.elements(), 0, successors.size());
        }
        visitor.visit(rowState, action, this);
        for (int i = 0; i < size(); i++) {
            masses[successor(i)] = 0;
        }
        successors.clear();
        lowers.clear();
        uppers.clear();
    }

    /** The expected reward in one of the views. */
    public double reward(int view) {
        return rowAction < 0 ? 0 : views.get(view).reward(0, rowState, rowAction);
    }

    /** What each outcome pays in one of the views, until the next call. Only those of intervals match the successors. */
    public DoubleArrayList outcomeRewards(int view) {
        paid.clear();
        if (rowAction < 0) {
            paid.add(0);
        } else {
            Outcomes.forEach(views.get(view), 0, rowState, rowAction, (_, _, upper, reward, _) -> {
                if (upper > 0) {
                    paid.add(reward);
                }
            });
        }
        return paid;
    }

    public double lower(int index) {
        return lowers.getDouble(index);
    }

    public double upper(int index) {
        return uppers.getDouble(index);
    }

    public int size() {
        return successors.size();
    }

    public int successor(int index) {
        return successors.getInt(index);
    }

    public double probability(int index) {
        return masses[successor(index)];
    }
}
