package org.bellvec.runtime;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Transitions in the order given, off the heap, until they can be sorted and packed. Not thread-safe. */
public final class TransitionBuffer implements AutoCloseable {
    private static final int RECORD_BYTES = 40;
    private static final int PAGE_BITS = 10;
    private static final int PAGE = 1 << PAGE_BITS;

    private final NativeMemory memory;
    private final List<MemorySegment> pages = new ArrayList<>();
    private int size;

    public TransitionBuffer(MemoryBudget budget) {
        memory = new NativeMemory(budget);
    }

    /** Appends a record. {@code kind} and {@code line} are the caller's own notes on it. */
    public void add(int step, int state, int action, int next, double probability, double reward, int kind, int line) {
        if (size == Memory.LONGEST_ARRAY) {
            throw new IllegalArgumentException("More than " + size
                    + " transitions cannot be sorted: give them to a builder in the order of their states");
        }
        if (size % PAGE == 0) {
            pages.add(memory.allocate((long) PAGE * RECORD_BYTES));
        }
        MemorySegment page = page(size);
        long at = offset(size++);
        page.set(JAVA_INT, at, step);
        page.set(JAVA_INT, at + 4, state);
        page.set(JAVA_INT, at + 8, action);
        page.set(JAVA_INT, at + 12, next);
        page.set(JAVA_DOUBLE_UNALIGNED, at + 16, probability);
        page.set(JAVA_DOUBLE_UNALIGNED, at + 24, reward);
        page.set(JAVA_INT, at + 32, kind);
        page.set(JAVA_INT, at + 36, line);
    }

    public int size() {
        return size;
    }

    public int step(int index) {
        return page(index).get(JAVA_INT, offset(index));
    }

    public int state(int index) {
        return page(index).get(JAVA_INT, offset(index) + 4);
    }

    public int action(int index) {
        return page(index).get(JAVA_INT, offset(index) + 8);
    }

    public int next(int index) {
        return page(index).get(JAVA_INT, offset(index) + 12);
    }

    public double probability(int index) {
        return page(index).get(JAVA_DOUBLE_UNALIGNED, offset(index) + 16);
    }

    public double reward(int index) {
        return page(index).get(JAVA_DOUBLE_UNALIGNED, offset(index) + 24);
    }

    public int kind(int index) {
        return page(index).get(JAVA_INT, offset(index) + 32);
    }

    public int line(int index) {
        return page(index).get(JAVA_INT, offset(index) + 36);
    }

    /**
     * Maps each position in the order by step, then state, then arrival to a record's index, in linear time.
     *
     * @param stepRank turns a stored step into its place, below {@code steps}
     * @param stateRank turns a stored state into its place, below {@code states}
     */
    public IntUnaryOperator sorted(int steps, IntUnaryOperator stepRank, int states, IntUnaryOperator stateRank) {
        IntUnaryOperator stepKey = index -> stepRank.applyAsInt(step(index));
        IntUnaryOperator stateKey = index -> stateRank.applyAsInt(state(index));
        if (isSorted(stepKey, stateKey)) {
            return IntUnaryOperator.identity();
        }
        Memory.requireHeap("Sorting the transitions", (steps == 1 ? 4.0 : 8.0) * size + 4.0 * states);
        IntUnaryOperator byState = countingSort(IntUnaryOperator.identity(), states, stateKey);
        return steps == 1 ? byState : countingSort(byState, steps, stepKey);
    }

    private boolean isSorted(IntUnaryOperator stepKey, IntUnaryOperator stateKey) {
        long previous = 0;
        for (int index = 0; index < size; index++) {
            long key = ((long) stepKey.applyAsInt(index) << 32) | stateKey.applyAsInt(index);
            if (key < previous) {
                return false;
            }
            previous = key;
        }
        return true;
    }

    private IntUnaryOperator countingSort(IntUnaryOperator order, int keys, IntUnaryOperator key) {
        int[] next = new int[keys + 1];
        for (int index = 0; index < size; index++) {
            next[key.applyAsInt(index) + 1]++;
        }
        for (int k = 0; k < keys; k++) {
            next[k + 1] += next[k];
        }
        int[] sorted = new int[size];
        for (int position = 0; position < size; position++) {
            int index = order.applyAsInt(position);
            sorted[next[key.applyAsInt(index)]++] = index;
        }
        return position -> sorted[position];
    }

    private MemorySegment page(int index) {
        return pages.get(index >>> PAGE_BITS);
    }

    private static long offset(int index) {
        return (long) (index & (PAGE - 1)) * RECORD_BYTES;
    }

    @Override
    public void close() {
        memory.close();
    }
}
