package org.bellvec.storage;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.model.IntervalVisitor;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;

/** Outcomes with intervals, in the order given until they are sorted into rows. Only reading is thread-safe. */
public final class IntervalTable {
    private static final int OUTCOME_BYTES = 44;

    private int[] steps = {};
    private int[] states = {};
    private int[] actions = {};

    /** The complement, where the episode ends. */
    private int[] nexts = {};

    private double[] lowers = {};
    private double[] uppers = {};
    private double[] rewards = {};
    private int[] order = {};
    private int size;
    private final MemoryBudget budget;

    /** Receives the positions of one row's outcomes. */
    @FunctionalInterface
    interface RowVisitor {
        void visit(int step, int state, int action, int from, int to);
    }

    public IntervalTable(MemoryBudget budget) {
        this.budget = budget;
    }

    public void add(
            int step, int state, int action, int next, double lower, double upper, double reward, boolean done) {
        if (size == steps.length) {
            grow();
        }
        steps[size] = step;
        states[size] = state;
        actions[size] = action;
        nexts[size] = done ? ~next : next;
        lowers[size] = lower;
        uppers[size] = upper;
        rewards[size++] = reward;
    }

    private void grow() {
        int capacity = Memory.grownCapacity("The intervals", size + 1L, OUTCOME_BYTES);
        budget.take((long) OUTCOME_BYTES * (capacity - size));
        steps = Arrays.copyOf(steps, capacity);
        states = Arrays.copyOf(states, capacity);
        actions = Arrays.copyOf(actions, capacity);
        nexts = Arrays.copyOf(nexts, capacity);
        lowers = Arrays.copyOf(lowers, capacity);
        uppers = Arrays.copyOf(uppers, capacity);
        rewards = Arrays.copyOf(rewards, capacity);
    }

    long bytes() {
        return (long) OUTCOME_BYTES * steps.length;
    }

    /** Gives the outcomes their positions, by step, state, action and arrival, and visits the rows in that order. */
    void sort(RowVisitor visitor) {
        order = IntStream.range(0, size).toArray();
        IntArrays.mergeSort(order, this::compareRows);
        for (int from = 0, to = 1; from < size; to++) {
            int first = order[from];
            if (to == size || compareRows(first, order[to]) != 0) {
                visitor.visit(steps[first], states[first], actions[first], from, to);
                from = to;
            }
        }
    }

    private int compareRows(int a, int b) {
        if (steps[a] != steps[b]) {
            return Integer.compare(steps[a], steps[b]);
        }
        return states[a] != states[b] ? Integer.compare(states[a], states[b]) : Integer.compare(actions[a], actions[b]);
    }

    void visit(int from, int to, IntervalVisitor visitor) {
        for (int position = from; position < to; position++) {
            int i = order[position];
            visitor.visit(nexts[i] < 0 ? ~nexts[i] : nexts[i], lowers[i], uppers[i], rewards[i], nexts[i] < 0);
        }
    }
}
