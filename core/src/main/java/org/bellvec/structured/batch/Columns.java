package org.bellvec.structured.batch;

import java.util.Arrays;
import org.bellvec.structured.Situation;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;
import org.jspecify.annotations.Nullable;

/** One thread's rows of situations, with a column of values for each variable. Formulas run over all rows at once. */
public final class Columns {
    public static final double[] NONE = {};

    /** Rows at a time. Their columns stay in the first-level cache. */
    public static final int ROWS = 512;

    public final int capacity;
    private final Definition definition;
    private final double[][] values;
    private final @Nullable Situation[] views;

    public Columns(Definition definition, int capacity) {
        this.definition = definition;
        this.capacity = capacity;
        values = new double[definition.slots()][capacity];
        views = new Situation[definition.rules.size()];
    }

    public double[] of(Axis variable) {
        return values[variable.slot];
    }

    /** Lays out neighbouring combinations of a space. */
    public void fill(Space space, int from, int rows) {
        for (Axis axis : space.axes()) {
            double[] points = axis.domain().values;
            int stride = space.stride(axis);
            int point = from / stride % points.length;
            for (int row = 0, count; row < rows; row += count) {
                if (stride == 1) {
                    count = Math.min(rows - row, points.length - point);
                    System.arraycopy(points, point, of(axis), row, count);
                    point = 0;
                } else {
                    count = Math.min(rows - row, row == 0 ? stride - from % stride : stride);
                    Arrays.fill(of(axis), row, row + count, points[point]);
                    point = point + 1 == points.length ? 0 : point + 1;
                }
            }
        }
    }

    /** A row at which the formula throws gets NaN. That is a fault only if an allowed action meets it. Returns how many there are. */
    public int evaluate(Rule rule, int rows, double[] out) {
        int thrown = 0;
        if (attempt(rule, 0, rows, out) != null) {
            for (int row = 0; row < rows; row++) {
                if (attempt(rule, row, row + 1, out) != null) {
                    out[row] = Double.NaN;
                    thrown++;
                }
            }
        }
        return thrown;
    }

    /** Stops at the first row at which the formula throws, and returns what it threw. */
    public @Nullable Throwable attempt(Rule rule, int from, int to, double[] out) {
        try {
            rule.loop.run(view(rule), from, to, out);
            return null;
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            return e;
        }
    }

    /** The first of the rows at which a condition throws or does not give this verdict, or {@code to}. */
    public int skip(Rule condition, int from, int to, boolean verdict) {
        try {
            return condition.loop.skip(view(condition), from, to, verdict);
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            int row = from;
            while (to - from > 1 && row < to && skip(condition, row, row + 1, verdict) > row) {
                row++;
            }
            return row;
        }
    }

    private Situation view(Rule rule) {
        Situation view = views[rule.index];
        return view == null ? newView(rule) : view;
    }

    private Situation newView(Rule rule) {
        double[][] visible = new double[values.length][];
        Arrays.fill(visible, NONE);
        rule.inputs().forEach(input -> visible[input.slot] = of(input));
        Situation view = rule.loop.view(definition, rule, visible);
        views[rule.index] = view;
        return view;
    }
}
