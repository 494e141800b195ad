package org.bellvec.model;

import java.util.Arrays;
import java.util.OptionalInt;
import org.bellvec.runtime.Distributions;

/** A random policy held as a table of probabilities. */
final class RandomPolicy implements Policy {
    private static final double[] NO_ROW = {};

    private final double[][][] probabilities;
    private final boolean stationary;

    RandomPolicy(double[][][] given, boolean stationary) {
        this.stationary = stationary;
        probabilities = new double[given.length][][];
        for (int step = 0; step < given.length; step++) {
            probabilities[step] = new double[given[step].length][];
            for (int state = 0; state < given[step].length; state++) {
                probabilities[step][state] = rescaled(given[step][state], state);
            }
        }
    }

    private static double[] rescaled(double[] row, int state) {
        if (Arrays.stream(row).allMatch(probability -> probability == 0)) {
            return NO_ROW;
        }
        double sum = Distributions.checkedSum(row, "The policy's probabilities in state " + state);
        return Arrays.stream(row).map(probability -> probability / sum).toArray();
    }

    private double[] row(int step, int state) {
        double[][] rows = probabilities[stationary ? 0 : step];
        return state < rows.length ? rows[state] : NO_ROW;
    }

    @Override
    public int action(int step, int state) {
        double[] row = row(step, state);
        int likeliest = NO_ACTION;
        for (int action = 0; action < row.length; action++) {
            if (likeliest == NO_ACTION || row[action] > row[likeliest]) {
                likeliest = action;
            }
        }
        return likeliest;
    }

    @Override
    public double probability(int step, int state, int action) {
        double[] row = row(step, state);
        return action < row.length ? row[action] : 0;
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }

    @Override
    public OptionalInt steps() {
        return stationary ? OptionalInt.empty() : OptionalInt.of(probabilities.length);
    }
}
