package org.bellvec.structured.batch;

import java.util.Arrays;
import java.util.List;
import org.bellvec.simd.Fma;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Rule;

/** One thread's state-action pairs, which formulas and tables are read at together. A column is filled when it is first needed. */
public final class Batch {
    public final Columns columns;
    public final PairList rows;

    /** Of all its pairs. It changes only while there are none. */
    public int step;

    private final Pairs pairs;

    private final int[][] cells;
    private final double[][] shares;
    private final boolean[] splits;
    private final int[] offsets;

    /** By slot, the latest {@link #serial} at which the column was filled, and located. */
    private final long[] filled;

    private final long[] located;

    /** By slot, how many of the column's first rows are known to be equal. */
    private final int[] equalRows;

    private int[] cornerOffsets = {};
    private double[] cornerWeights = {};
    private long serial = 1;

    public Batch(Pairs pairs, int capacity) {
        this.pairs = pairs;

        columns = new Columns(pairs.definition, capacity);
        rows = new PairList(capacity);

        filled = new long[pairs.definition.slots()];
        located = new long[pairs.definition.slots()];
        splits = new boolean[pairs.definition.slots()];
        cells = new int[pairs.definition.slots()][capacity];
        shares = new double[pairs.definition.slots()][capacity];
        offsets = new int[capacity];
        equalRows = new int[pairs.definition.slots()];
    }

    public void clear() {
        rows.clear();
        serial++;
    }

    public void add(int state, int action) {
        rows.add(0, state, action, action + 1);
    }

    public int size() {
        return rows.size();
    }

    /** The rule reads no shock. */
    public void evaluate(Rule rule, double[] out) {
        fillInputs(rule);
        columns.evaluate(rule, size(), out);
    }

    public void fillInputs(Rule rule) {
        List<Axis> inputs = rule.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            column(inputs.get(i));
        }
    }

    /** The exact values of a variable that is known before the shocks. */
    public double[] column(Axis variable) {
        double[] column = columns.of(variable);
        if (filled[variable.slot] != serial) {
            filled[variable.slot] = serial;
            Pairs.Lookup given = pairs.lookups[variable.slot];
            if (given == null) {
                evaluate(pairs.definition.ruleOf(variable), column);
            } else if (variable.kind == Axis.Kind.STATE && rows.isStretch()) {
                repeat(variable, given.values()[given.index().ofState(rows.firstState())], column);
            } else if (variable.kind == Axis.Kind.ACTION && rows.isCut()) {
                repeat(variable, given.values()[rows.firstAction()], column);
            } else {
                equalRows[variable.slot] = 0;
                read(given.index(), given.values(), column);
            }
        }
        return column;
    }

    private void repeat(Axis variable, double value, double[] column) {
        int from = column[0] == value ? equalRows[variable.slot] : 0;
        if (from < size()) {
            Arrays.fill(column, from, size(), value);
            equalRows[variable.slot] = size();
        }
    }

    /** Finds a computed variable's {@link #cells} and {@link #shares}, and tells whether any share is not 0. */
    public boolean locate(Axis computed) {
        int slot = computed.slot;
        if (located[slot] != serial) {
            located[slot] = serial;
            splits[slot] = computed.domain().locate(column(computed), size(), cells[slot], shares[slot]);
        }
        return splits[slot];
    }

    int[] cells(Axis located) {
        return cells[located.slot];
    }

    public double[] shares(Axis located) {
        return shares[located.slot];
    }

    /** Where the pairs' entries start in a table, if they lie side by side, and otherwise −1. */
    public int startIn(Index index) {
        boolean adjacent = rows.isStretch() ? index.followsActions : rows.isCut() && index.followsStates;
        return adjacent ? firstOffset(index) : -1;
    }

    private int firstOffset(Index index) {
        return index.ofStep(step) + index.ofState(rows.firstState()) + index.ofAction(rows.firstAction());
    }

    private boolean hasOneOffset(Index index) {
        return rows.isStretch() ? index.ignoresActions() : rows.isCut() && index.ignoresStates();
    }

    /** Reads a table at each pair, linearly between its points. A pair that is off the table gets NaN. */
    public void read(Index index, double[] table, double[] out) {
        int start = startIn(index);
        if (start >= 0) {
            System.arraycopy(table, start, out, 0, size());
        } else if (index.computed.length > 0) {
            interpolate(index, table, out);
        } else if (hasOneOffset(index)) {
            Arrays.fill(out, 0, size(), table[firstOffset(index)]);
        } else if (rows.isCut()) {
            index.gatherCut(step, rows.firstState(), rows.firstAction(), size(), table, out);
        } else {
            index.gather(step, rows.states(), rows.actions(), size(), table, out);
        }
    }

    private void interpolate(Index index, double[] table, double[] out) {
        if (!findOffsets(index)) {
            fillFromOffsets(table, out);
        } else if (index.computed.length == 1) {
            fillFromTwoCorners(shares(index.computed[0]), index.computedStrides[0], table, out);
        } else {
            fillFromCorners(index, table, out);
        }
    }

    private void fillFromOffsets(double[] table, double[] out) {
        for (int row = 0, size = size(); row < size; row++) {
            out[row] = table[offsets[row]];
        }
    }

    private void fillFromTwoCorners(double[] upperShares, int stride, double[] table, double[] out) {
        for (int row = 0, size = size(); row < size; row++) {
            double share = upperShares[row];
            double lower = Fma.of(1 - share, table[offsets[row]], 0);
            out[row] = share > 0 ? Fma.of(share, table[offsets[row] + stride], lower) : lower;
        }
    }

    private void fillFromCorners(Index index, double[] table, double[] out) {
        if (cornerOffsets.length < 1 << index.computed.length) {
            cornerOffsets = new int[1 << index.computed.length];
            cornerWeights = new double[cornerOffsets.length];
        }
        for (int row = 0, size = size(); row < size; row++) {
            int corners = corners(index, row, cornerOffsets, cornerWeights, 0);
            double sum = 0;
            for (int corner = 0; corner < corners; corner++) {
                sum = Fma.of(cornerWeights[corner], table[cornerOffsets[corner]], sum);
            }
            out[row] = sum;
        }
    }

    /** Readies {@link #corners}, and tells whether any pair has more than one, or is off the table. */
    public boolean findOffsets(Index index) {
        if (hasOneOffset(index)) {
            Arrays.fill(offsets, 0, size(), firstOffset(index));
        } else if (rows.isCut()) {
            index.fillCutOffsets(step, rows.firstState(), rows.firstAction(), size(), offsets);
        } else {
            index.fillOffsets(step, rows.states(), rows.actions(), size(), offsets);
        }
        boolean any = false;
        for (int axis = 0; axis < index.computed.length; axis++) {
            any |= locate(index.computed[axis]);
            Index.addStrides(cells(index.computed[axis]), index.computedStrides[axis], size(), offsets);
        }
        return any;
    }

    /** The lowest of a pair's {@link #corners}. */
    public int offset(int row) {
        return offsets[row];
    }

    /** Writes the table's entries that a pair is split among and their weights, from {@code at}, and returns their number. */
    public int corners(Index index, int row, int[] entries, double[] weights, int at) {
        entries[at] = offsets[row];
        weights[at] = 1;
        int count = 1;
        for (int axis = 0; axis < index.computed.length; axis++) {
            double share = shares(index.computed[axis])[row];
            if (Double.isNaN(share)) {
                weights[at] = share;
            } else if (share != 0) {
                for (int corner = at; corner < at + count; corner++) {
                    entries[corner + count] = entries[corner] + index.computedStrides[axis];
                    weights[corner + count] = weights[corner] * share;
                    weights[corner] *= 1 - share;
                }
                count *= 2;
            }
        }
        return count;
    }
}
