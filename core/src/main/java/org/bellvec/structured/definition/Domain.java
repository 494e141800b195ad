package org.bellvec.structured.definition;

import java.util.Arrays;
import java.util.List;
import org.bellvec.model.Labels;
import org.bellvec.structured.Points;

/** The {@link Points} of a variable as the engine sees them: where a value lies among them, and their labels. Immutable. */
public final class Domain {
    /** A value this close to a point, as a share of the points around it, differs by rounding alone. */
    private static final double NEARNESS = 1e-12;

    public final double[] values;
    private final List<String> names;
    private final boolean isGrid;
    private final double pointsPerUnit;

    public Domain(double[] values, List<String> names, boolean isGrid) {
        if (values.length == 0) {
            throw new IllegalArgumentException("There must be at least one point");
        }
        for (int i = 0; i < values.length; i++) {
            if (!Double.isFinite(values[i]) || (i > 0 && values[i] <= values[i - 1])) {
                throw new IllegalArgumentException("Points must be finite and ascending, but there is " + values[i]
                        + (i > 0 ? " after " + values[i - 1] : ""));
            }
        }
        this.values = values;
        this.names = names;
        this.isGrid = isGrid;
        pointsPerUnit = values.length == 1 ? 0 : (values.length - 1) / (values[values.length - 1] - values[0]);
    }

    int size() {
        return values.length;
    }

    public Labels labels() {
        return names.isEmpty() ? Labels.ofNumbers(values) : Labels.of(names);
    }

    /** The lower one of two that are equally near. */
    public int nearest(double value) {
        int found = Arrays.binarySearch(values, value);
        int above = Math.min(found >= 0 ? found : -found - 1, values.length - 1);
        return above > 0 && value - values[above - 1] <= values[above] - value ? above - 1 : above;
    }

    /** Whether each of the other's values is the point of the same number here. */
    public boolean matches(Domain other) {
        return Arrays.equals(values, other.values) && (isGrid || !other.isGrid);
    }

    /**
     * Writes each value's lower neighbour, and the share that goes to the upper one: NaN if it has no place here.
     *
     * @return whether any share is not 0
     */
    public boolean locate(double[] wanted, int count, int[] cells, double[] shares) {
        boolean any = false;
        for (int i = 0; i < count; i++) {
            int guess = (int) ((wanted[i] - values[0]) * pointsPerUnit + 0.5);
            if (guess >= 0 && guess < values.length && values[guess] == wanted[i]) {
                cells[i] = guess;
                shares[i] = 0;
            } else {
                place(wanted[i], guess, i, cells, shares);
                any |= shares[i] != 0;
            }
        }
        return any;
    }

    private void place(double value, int guess, int at, int[] cells, double[] shares) {
        int lower = lowerNeighbour(value, guess, at == 0 ? 0 : cells[at - 1]);
        int upper = Math.min(lower + 1, values.length - 1);
        double slack = NEARNESS * Math.max(Math.abs(values[lower]), Math.abs(values[upper]));
        boolean atUpper = Math.abs(value - values[upper]) <= slack;
        boolean atLower = Math.abs(value - values[lower]) <= slack;
        boolean between = isGrid && value > values[lower] && value < values[upper];
        cells[at] = atUpper && !atLower ? upper : lower;
        shares[at] = atLower || atUpper
                ? 0
                : between ? (value - values[lower]) / (values[upper] - values[lower]) : Double.NaN;
    }

    /** The first point of the nearest cell. The guess is right on an even grid, and on others the last value's cell is often near. */
    private int lowerNeighbour(double value, int guess, int last) {
        int lastCell = Math.max(0, values.length - 2);
        int near = Math.max(0, Math.min(guess, lastCell));
        near -= near > 0 && values[near] > value ? 1 : 0;
        if (values[near] <= value && (near == lastCell || value < values[near + 1])) {
            return near;
        }
        for (int cell = Math.max(0, last - 1); cell <= Math.min(last + 1, values.length - 2); cell++) {
            if (values[cell] <= value && value < values[cell + 1]) {
                return cell;
            }
        }
        int found = Arrays.binarySearch(values, value);
        return Math.clamp(found >= 0 ? found : -found - 2, 0, lastCell);
    }

    @Override
    public String toString() {
        if (!names.isEmpty()) {
            return "the names " + String.join(", ", names);
        }
        Labels labels = labels();
        return (isGrid ? "the grid from " : "the whole numbers from ") + labels.name(0) + " to "
                + labels.name(values.length - 1);
    }
}
