package org.bellvec.agents;

import static org.bellvec.simd.Block.SLICE;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.MomentKernels;

/**
 * The transitions seen so far, as panels for {@link MomentKernels}. A state gets its rows when it is first acted in, and a
 * panel a column when one of its rows first sees that successor, so memory and time follow what was seen.
 */
final class SeenRows {
    private final Int2IntOpenHashMap firstRowOfState = new Int2IntOpenHashMap();
    private final IntArrayList states = new IntArrayList();
    private final IntArrayList firstRows = IntArrayList.of(0);
    private final Long2IntOpenHashMap columnOf = new Long2IntOpenHashMap();
    private final List<Panel> panels = new ArrayList<>();
    private double[] visits = {};
    private double[] rewardSums = {};
    private double[] rewardSquares = {};

    void add(int state, int actions, int slot, double reward, int successor) {
        int first = firstRowOfState.getOrDefault(state, -1);
        int row = (first < 0 ? addState(state, actions) : first) + slot;
        visits[row]++;
        rewardSums[row] += reward;
        rewardSquares[row] += reward * reward;
        Panel panel = panels.get(row / SLICE);
        long key = ((long) (row / SLICE) << 32) | successor;
        int column = columnOf.getOrDefault(key, -1);
        if (column < 0) {
            column = panel.addColumn(successor);
            columnOf.put(key, column);
        }
        panel.counts[column * SLICE + row % SLICE]++;
    }

    private int addState(int state, int actions) {
        int first = firstRow(states.size());
        firstRowOfState.put(state, first);
        states.add(state);
        firstRows.add(first + actions);
        while (paddedRows() < first + actions) {
            panels.add(new Panel());
        }
        if (visits.length < paddedRows()) {
            int capacity = Memory.grownCapacity("The counts", paddedRows(), 24);
            visits = Arrays.copyOf(visits, capacity);
            rewardSums = Arrays.copyOf(rewardSums, capacity);
            rewardSquares = Arrays.copyOf(rewardSquares, capacity);
        }
        return first;
    }

    int paddedRows() {
        return panels.size() * SLICE;
    }

    /** How many states have been acted in. */
    int states() {
        return states.size();
    }

    int state(int index) {
        return states.getInt(index);
    }

    int firstRow(int index) {
        return firstRows.getInt(index);
    }

    /** By row, as are the next two. The caller must not change them. */
    double[] visits() {
        return visits;
    }

    double[] rewardSums() {
        return rewardSums;
    }

    double[] rewardSquares() {
        return rewardSquares;
    }

    /** Writes each row's sum of next values, and of their squares. */
    void sum(MomentKernels kernels, double[] values, double[] sums, double[] squares) {
        for (int i = 0; i < panels.size(); i++) {
            Panel panel = panels.get(i);
            kernels.sumPanel(
                    panel.counts, panel.successors, (panel.columns + 1) & -2, values, sums, squares, i * SLICE);
        }
    }

    private static final class Panel {
        int columns;
        int[] successors = new int[2];
        double[] counts = new double[2 * SLICE];

        int addColumn(int successor) {
            if (columns == successors.length) {
                successors = Arrays.copyOf(successors, 2 * columns);
                counts = Arrays.copyOf(counts, 2 * columns * SLICE);
            }
            successors[columns] = successor;
            return columns++;
        }
    }
}
