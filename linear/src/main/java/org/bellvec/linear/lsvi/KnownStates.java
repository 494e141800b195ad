package org.bellvec.linear.lsvi;

import static org.bellvec.simd.LinearKernels.PANEL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bellvec.linear.regression.Panels;
import org.bellvec.simd.LinearKernels;
import org.bellvec.simd.LinearQ;

/** The states whose values one step needs, numbered as they come, with their features and cached squared bonuses. */
final class KnownStates {
    private final int dimension;
    private final LinearKernels kernels;
    private final List<Group> groups = new ArrayList<>();
    private final double[] scratch = new double[PANEL];

    /** A fall of Σ⁻¹ that the bonuses do not show yet. The next backup reads the features anyway, and applies it. */
    private final double[] fall;

    private boolean fallIsDue;
    private double[] values = {};
    private double[] slots = {};
    private int count;

    KnownStates(int dimension, LinearKernels kernels) {
        this.dimension = dimension;
        this.kernels = kernels;
        fall = new double[dimension];
    }

    /** Adds a state with its actions' squared bonuses and the slot that the current policy takes there. */
    int add(ActionRows rows, double[] squaredBonuses, int slot) {
        applyFall();
        if (count % PANEL == 0) {
            groups.add(new Group());
        }
        if (count == values.length) {
            values = Arrays.copyOf(values, 2 * count + PANEL);
            slots = Arrays.copyOf(slots, values.length);
        }
        Group group = groups.getLast();
        group.widen(rows.count(), dimension);
        for (int i = 0; i < rows.count(); i++) {
            Panels.setLane(group.features[i], count % PANEL, rows.row(i));
            group.squared[i][count % PANEL] = squaredBonuses[i];
        }
        slots[count] = slot;
        return count++;
    }

    /** Follows a fall of Σ⁻¹ by vvᵀ, at O(d) a pair. */
    void lowerBonuses(double[] v) {
        applyFall();
        System.arraycopy(v, 0, fall, 0, dimension);
        fallIsDue = true;
    }

    private void applyFall() {
        for (int i = 0; fallIsDue && i < groups.size(); i++) {
            Group group = groups.get(i);
            for (int slot = 0; slot < group.features.length; slot++) {
                kernels.lower(group.features[slot], dimension, fall, group.squared[slot], scratch);
            }
        }
        fallIsDue = false;
    }

    /** Works the bonuses out afresh, at O(d²) a pair. */
    void refreshBonuses(double[] factor) {
        fallIsDue = false;
        for (Group group : groups) {
            for (int slot = 0; slot < group.features.length; slot++) {
                kernels.inverseFactors().squaredNorms(group.features[slot], dimension, factor, scratch);
                double[] squared = group.squared[slot];
                for (int lane = 0; lane < PANEL; lane++) {
                    squared[lane] = Double.isNaN(squared[lane]) ? Double.NaN : scratch[lane];
                }
            }
        }
    }

    void backUp(LinearQ q) {
        for (int i = 0; i < groups.size(); i++) {
            Group group = groups.get(i);
            if (fallIsDue) {
                kernels.lowerAndBackUp(group.features, group.squared, fall, q, values, slots, i * PANEL);
            } else {
                kernels.backUp(group.features, group.squared, q, values, slots, i * PANEL);
            }
        }
        fallIsDue = false;
    }

    /** The highest value minus the lowest within a distance of it, with an ending's 0 among them if asked. */
    double span(boolean withZero, double furthest) {
        double highest = withZero || count == 0 ? 0 : values[0];
        for (int id = 0; id < count; id++) {
            highest = values[id] > highest ? values[id] : highest;
        }
        double span = withZero && highest <= furthest ? highest : 0;
        for (int id = 0; id < count; id++) {
            double distance = highest - values[id];
            span = distance > span && distance <= furthest ? distance : span;
        }
        return span;
    }

    double[] values() {
        return values;
    }

    int slot(int id) {
        return (int) slots[id];
    }

    /** A panel's worth of states, with a panel for each slot that any of them has. */
    private static final class Group {
        double[][] features = {};
        double[][] squared = {};

        void widen(int slots, int dimension) {
            int known = features.length;
            if (slots > known) {
                features = Arrays.copyOf(features, slots);
                squared = Arrays.copyOf(squared, slots);
            }
            for (int slot = known; slot < slots; slot++) {
                features[slot] = new double[dimension * PANEL];
                squared[slot] = new double[PANEL];
                Arrays.fill(squared[slot], Double.NaN);
            }
        }
    }
}
