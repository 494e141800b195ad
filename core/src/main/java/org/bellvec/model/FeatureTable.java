package org.bellvec.model;

import java.util.Arrays;
import org.bellvec.runtime.Require;

/** Features held as a checked copy of a table. */
final class FeatureTable implements Features {
    private final double[][][][] table;
    private final boolean stationary;
    private int dimension;

    FeatureTable(double[][][][] given, boolean stationary) {
        this.stationary = stationary;
        table = new double[given.length][][][];
        for (int step = 0; step < given.length; step++) {
            table[step] = new double[given[step].length][][];
            for (int state = 0; state < given[step].length; state++) {
                table[step][state] = checkedCopy(given[step][state], step, state);
            }
        }
        Require.count("number of features", dimension);
    }

    private double[][] checkedCopy(double[][] vectors, int step, int state) {
        double[][] copy = new double[vectors.length][];
        for (int action = 0; action < vectors.length; action++) {
            double[] vector = vectors[action];
            dimension = dimension == 0 ? vector.length : dimension;
            if (vector.length != 0 && vector.length != dimension) {
                throw new IllegalArgumentException(
                        where(step, state, action) + " has " + vector.length + " features, not " + dimension);
            }
            if (!Arrays.stream(vector).allMatch(Double::isFinite)) {
                throw new IllegalArgumentException(where(step, state, action) + " has a feature that is not finite");
            }
            copy[action] = vector.length == 0 ? vector : vector.clone();
        }
        return copy;
    }

    private String where(int step, int state, int action) {
        return "State " + state + ", action " + action
                + (stationary ? "" : ", in step " + (step + 1) + " (counted from 1),");
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public void write(int step, int state, int action, double[] out) {
        if (!stationary && step >= table.length) {
            throw new IllegalArgumentException(
                    "The features differ by step, so they need a horizon of at most " + table.length);
        }
        double[][][] states = table[stationary ? 0 : step];
        if (state >= states.length || action >= states[state].length || states[state][action].length == 0) {
            throw new IllegalArgumentException(where(step, state, action) + " has no features");
        }
        System.arraycopy(states[state][action], 0, out, 0, dimension);
    }
}
