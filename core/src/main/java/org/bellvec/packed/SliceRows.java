package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.bellvec.runtime.Memory;

/**
 * The validated rows of up to eight states, as the kernels need them: an expected reward, and distinct successors in
 * ascending order. Transitions that end the episode are left out, since nothing follows them.
 */
final class SliceRows {
    final SliceOutcomes outcomes = new SliceOutcomes();
    final int[] firstRow = new int[SLICE + 1];
    int firstState;
    int lanes;
    int rows;
    int[] states = {};
    int[] actions = {};
    double[] rewards = {};
    int[] firstEntry = {0};
    int entries;
    int[] successors = {};
    double[] probabilities = {};

    /** Makes room for this many more entries. */
    void reserve(int count) {
        if (count > successors.length - entries) {
            int capacity = Memory.grownCapacity("The transitions of eight states", (long) entries + count, 12);
            successors = Arrays.copyOf(successors, capacity);
            probabilities = Arrays.copyOf(probabilities, capacity);
        }
    }

    /** Puts the entries since the last row in the order of their successors. */
    void sortOpenRow() {
        int at = firstEntry[rows] + 1;
        while (at < entries && successors[at - 1] < successors[at]) {
            at++;
        }
        if (at < entries) {
            it.unimi.dsi.fastutil.Arrays.quickSort(
                    firstEntry[rows], entries, (i, j) -> Integer.compare(successors[i], successors[j]), (i, j) -> {
                        IntArrays.swap(successors, i, j);
                        DoubleArrays.swap(probabilities, i, j);
                    });
        }
    }

    void endRow(int action, double reward) {
        if (rows == actions.length) {
            int capacity = Memory.grownCapacity("The actions of eight states", rows + 1L, 20);
            states = Arrays.copyOf(states, capacity);
            actions = Arrays.copyOf(actions, capacity);
            rewards = Arrays.copyOf(rewards, capacity);
            firstEntry = Arrays.copyOf(firstEntry, capacity + 1);
        }
        states[rows] = firstState + lanes;
        actions[rows] = action;
        rewards[rows] = reward;
        firstEntry[++rows] = entries;
    }

    void endState() {
        firstRow[++lanes] = rows;
    }

    int slots(int lane) {
        return firstRow[lane + 1] - firstRow[lane];
    }

    int mostSlots() {
        int most = 0;
        for (int lane = 0; lane < SLICE; lane++) {
            most = Math.max(most, slots(lane));
        }
        return most;
    }

    int length(int row) {
        return firstEntry[row + 1] - firstEntry[row];
    }

    /** How many numbers its arrays can hold, roughly. */
    long capacity() {
        return (long) successors.length + actions.length + outcomes.rowOf.length;
    }

    SliceRows startAt(int state) {
        firstState = state;
        lanes = 0;
        rows = 0;
        entries = 0;
        outcomes.size = 0;
        return this;
    }
}
