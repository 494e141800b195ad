package org.bellvec.packed;

import java.util.Arrays;
import org.bellvec.runtime.Memory;

/** The transitions of one state as they were given, until the state is complete. */
final class Entries {
    private static final int BYTES_EACH = 33;

    int size;
    int[] actions = {};
    int[] nexts = {};
    double[] probabilities = {};
    double[] rewards = {};
    EntryKind[] kinds = {};
    private long[] keys = {};
    private boolean sorted = true;

    void add(int action, int next, double probability, double reward, EntryKind kind) {
        if (size == actions.length) {
            grow();
        }
        if (size > 0) {
            int previous = actions[size - 1];
            sorted &= previous < action || (previous == action && nexts[size - 1] <= next);
        }
        actions[size] = action;
        nexts[size] = next;
        probabilities[size] = probability;
        rewards[size] = reward;
        kinds[size++] = kind;
    }

    private void grow() {
        int capacity = Memory.grownCapacity("One state's transitions", size + 1L, BYTES_EACH);
        actions = Arrays.copyOf(actions, capacity);
        nexts = Arrays.copyOf(nexts, capacity);
        probabilities = Arrays.copyOf(probabilities, capacity);
        rewards = Arrays.copyOf(rewards, capacity);
        kinds = Arrays.copyOf(kinds, capacity);
    }

    /** Orders the entries by action, then successor, then arrival; {@link #at} follows that order. */
    void sort() {
        if (sorted) {
            return;
        }
        if (keys.length < size) {
            keys = new long[actions.length];
        }
        for (int i = 0; i < size; i++) {
            keys[i] = ((long) actions[i] << 32) | i;
        }
        Arrays.sort(keys, 0, size);
        int from = 0;
        while (from < size) {
            int action = actions[at(from)];
            int to = from;
            for (; to < size && actions[at(to)] == action; to++) {
                keys[to] = ((long) nexts[at(to)] << 32) | at(to);
            }
            Arrays.sort(keys, from, to);
            from = to;
        }
    }

    int at(int position) {
        return sorted ? position : (int) keys[position];
    }

    void clear() {
        size = 0;
        sorted = true;
    }
}
