package org.bellvec.model;

import java.util.Arrays;
import org.bellvec.runtime.Memory;

/** A vector φ(s,a) for each available pair of a world with numbered states. It must give the same one every time. A study's runs call it from several threads at once. */
public interface Features {
    /** The length d of each vector. */
    int dimension();

    /** Writes all d entries of a pair's vector to {@code out}, zeros included. */
    void write(int step, int state, int action, double[] out);

    /** The vectors {@code table[state][action]} at every step. An unavailable action's may be empty. */
    static Features of(double[][][] table) {
        return new FeatureTable(new double[][][][] {table}, true);
    }

    /** The vectors {@code table[step][state][action]}. */
    static Features of(double[][][][] table) {
        return new FeatureTable(table, false);
    }

    /** A unit vector of its own for each pair, so d = S·A. Every tabular model is linear in these. */
    static Features oneHot(Environment world) {
        int actions = world.actions();
        long dimension = (long) world.states() * actions;
        if (dimension > Memory.LONGEST_ARRAY) {
            throw new IllegalArgumentException(
                    "One-hot features would have " + dimension + " entries, and the limit is " + Memory.LONGEST_ARRAY);
        }
        return new Features() {
            @Override
            public int dimension() {
                return (int) dimension;
            }

            @Override
            public void write(int step, int state, int action, double[] out) {
                Arrays.fill(out, 0);
                out[state * actions + action] = 1;
            }
        };
    }
}
