package org.bellvec.tabular;

import java.util.Arrays;
import org.bellvec.model.Environment;
import org.bellvec.runtime.Memory;

/** Numbers the available (state, action) pairs of each step, so that a table needs no place for any other. Immutable. */
public final class Pairs {
    private final int[][] firstPair;

    /** Refuses at once unless the heap can hold this many bytes for each pair of each step. */
    public Pairs(Environment world, int steps, double bytesPerPair) {
        int states = world.states();
        firstPair = new int[world.steps().isPresent() ? steps : 1][];
        double bytes = 64.0 * steps;
        Memory.requireHeap("The table of actions", bytes + 4.0 * firstPair.length * states);
        for (int step = 0; step < firstPair.length; step++) {
            int[] first = new int[states + 1];
            long total = 0;
            for (int state = 0; state < states; state++) {
                total += world.actionCount(step, state);
                first[state + 1] = (int) total;
            }
            bytes += (bytesPerPair * (double) total + 16.0 * states) * steps / firstPair.length;
            Memory.requireHeap("The table of action values", bytes);
            Memory.grownCapacity("The table of action values", total, 1);
            firstPair[step] = first;
        }
    }

    public int first(int step, int state) {
        return firstPair[firstPair.length == 1 ? 0 : step][state];
    }

    public int count(int step) {
        return first(step, firstPair[0].length - 1);
    }

    /** A zero for each pair of each step. */
    public double[][] newTable(int steps) {
        double[][] table = new double[steps][];
        Arrays.setAll(table, step -> new double[count(step)]);
        return table;
    }

    /** The slot of the state's highest entry, the lowest on a tie; −1 if it has none. */
    public int bestSlot(double[] entries, int step, int state) {
        int first = first(step, state);
        int end = first(step, state + 1);
        int best = first;
        for (int pair = first + 1; pair < end; pair++) {
            best = entries[pair] > entries[best] ? pair : best;
        }
        return first == end ? -1 : best - first;
    }
}
