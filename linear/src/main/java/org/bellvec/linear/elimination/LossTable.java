package org.bellvec.linear.elimination;

import java.util.Arrays;
import org.bellvec.planning.ActionValues;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Require;
import org.bellvec.simd.Block;
import org.bellvec.simd.LinearKernels;

/** The running losses of a class of Q-functions. */
public interface LossTable {
    /** Adds a step, or changes nothing if a function is not finite there. */
    void add(int step, int state, int action, double reward, int next);

    /** The loss of each choice for the first step, valid until the next call. */
    double[] current();

    ActionValues first(int choice);

    /** Writes the function for each step that goes with a choice, as of the last {@link #current}. */
    void follow(int choice, ActionValues[] bySteps);

    /** ln(|F|²|G|). */
    double logSizes();

    /** Rows for {@link LinearKernels#addLosses}. */
    static double[][] newRows(int rows, int columns) {
        Require.count("size of a class", Math.min(rows, columns));
        Memory.requireHeap("The table of losses", Double.BYTES * (double) rows * (columns + 10.0));
        double[][] table = new double[rows][Block.padded(columns)];
        for (double[] row : table) {
            Arrays.fill(row, columns, row.length, Double.NEGATIVE_INFINITY);
        }
        return table;
    }
}
