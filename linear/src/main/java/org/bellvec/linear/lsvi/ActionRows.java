package org.bellvec.linear.lsvi;

import java.util.Arrays;
import org.bellvec.linear.TypedFeatures;
import org.bellvec.linear.regression.Gram;
import org.bellvec.model.Environment;
import org.bellvec.model.Features;
import org.jspecify.annotations.Nullable;

/** The checked features of one state's actions. It is reused, so reading a state allocates nothing. */
public final class ActionRows {
    private final int dimension;
    private final int length;

    /** What the features write to, if the rows are longer than they are. */
    private final double[] shorter;

    private double[][] rows = {};
    private int[] actions = {};
    private int count;

    public ActionRows(int dimension) {
        this(dimension, dimension);
    }

    /**
     * A row that is one longer than the features ends with 1 minus their sum, so that it can express a constant. A plain 1 would
     * tie one-hot features together, and a penalty for one pair would count against those never tried.
     */
    ActionRows(int dimension, int length) {
        this.dimension = dimension;
        this.length = length;
        shorter = new double[length == dimension ? 0 : dimension];
    }

    public ActionRows clear() {
        count = 0;
        return this;
    }

    /** Replaces all vectors by those of a state's actions. */
    ActionRows read(Features features, Environment world, int step, int state) {
        clear();
        for (int slot = 0; slot < world.actionCount(step, state); slot++) {
            add(features, step, state, world.action(step, state, slot));
        }
        return this;
    }

    /** Appends an action's vector, and returns it. */
    public double[] add(Features features, int step, int state, int action) {
        double[] written = nextBuffer(action);
        try {
            features.write(step, state, action, written);
        } catch (IndexOutOfBoundsException e) {
            throw outOfBounds(state, action, e);
        }
        if (Gram.faultIn(written) >= 0) {
            throw notFinite(state, action, written);
        }
        return keep(written);
    }

    <S> double[] add(TypedFeatures<S> features, int step, S state, int action) {
        double[] written = nextBuffer(action);
        try {
            features.write(step, state, action, written);
        } catch (IndexOutOfBoundsException e) {
            throw outOfBounds(state, action, e);
        }
        if (Gram.faultIn(written) >= 0) {
            throw notFinite(state, action, written);
        }
        return keep(written);
    }

    /** Filled with NaN, which gives away a vector that is too short. */
    private double[] nextBuffer(int action) {
        if (count == rows.length) {
            rows = Arrays.copyOf(rows, 2 * count + 1);
            actions = Arrays.copyOf(actions, rows.length);
            for (int i = count; i < rows.length; i++) {
                rows[i] = new double[length];
            }
        }
        actions[count] = action;
        double[] buffer = length == dimension ? rows[count] : shorter;
        Arrays.fill(buffer, Double.NaN);
        return buffer;
    }

    private double[] keep(double[] written) {
        if (length != dimension) {
            double[] row = rows[count];
            row[dimension] = 1;
            for (int k = 0; k < dimension; k++) {
                row[k] = written[k];
                row[dimension] -= written[k];
            }
        }
        return rows[count++];
    }

    private IllegalArgumentException outOfBounds(@Nullable Object state, int action, Exception cause) {
        return new IllegalArgumentException(
                where(state, action) + "writing its " + dimension + " features went out of bounds", cause);
    }

    private IllegalArgumentException notFinite(@Nullable Object state, int action, double[] row) {
        int at = Gram.faultIn(row);
        return new IllegalArgumentException(where(state, action) + "feature " + at + " is " + row[at]
                + (Double.isNaN(row[at]) ? ", or was not written. All " + dimension + " must be" : ", past 1e100"));
    }

    private static String where(@Nullable Object state, int action) {
        String wrapped = Arrays.deepToString(new @Nullable Object[] {state});
        return "State " + wrapped.substring(1, wrapped.length() - 1) + ", action " + action + ": ";
    }

    int count() {
        return count;
    }

    int action(int slot) {
        return actions[slot];
    }

    double[] row(int slot) {
        return rows[slot];
    }
}
