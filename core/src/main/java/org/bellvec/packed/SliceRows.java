package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

import java.util.Arrays;
import org.bellvec.runtime.Memory;

/**
 * The validated rows of up to eight states, as the kernels need them: an expected reward, and distinct successors in
 * ascending order. Transitions that end the episode are left out, since nothing follows them.
 */
final class SliceRows {
    final int[] firstRow = new int[SLICE + 1];
    int firstState;
    int lanes;
    int rows;
    int[] actions = {};
    double[] rewards = {};
    int[] firstEntry = {0};
    int entries;
    int[] successors = {};
    double[] probabilities = {};

    void addEntry(int successor, double probability) {
        if (entries > firstEntry[rows] && successors[entries - 1] == successor) {
            probabilities[entries - 1] += probability;
            return;
        }
        if (entries == successors.length) {
            int capacity = Memory.grownCapacity("The transitions of eight states", entries + 1L, 12);
            successors = Arrays.copyOf(successors, capacity);
            probabilities = Arrays.copyOf(probabilities, capacity);
        }
        successors[entries] = successor;
        probabilities[entries++] = probability;
    }

    void endRow(int action, double reward) {
        if (rows == actions.length) {
            int capacity = Memory.grownCapacity("The actions of eight states", rows + 1L, 16);
            actions = Arrays.copyOf(actions, capacity);
            rewards = Arrays.copyOf(rewards, capacity);
            firstEntry = Arrays.copyOf(firstEntry, capacity + 1);
        }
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

    void nextSlice() {
        firstState += SLICE;
        lanes = 0;
        rows = 0;
        entries = 0;
    }
}
