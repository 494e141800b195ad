package org.bellvec.structured.table;

import java.util.List;
import java.util.function.DoublePredicate;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;

/** A number for each combination of some variables. It is NaN where a formula fails. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Table(Space space, double[] values) {
    private static final int RUN = 128;

    public List<Axis> axes() {
        return space.axes();
    }

    /** 1 where the test holds, and otherwise 0. */
    public Table where(DoublePredicate test) {
        double[] marks = new double[values.length];
        for (int i = 0; i < marks.length; i++) {
            marks[i] = test.test(values[i]) ? 1 : 0;
        }
        return new Table(space, marks);
    }

    public boolean any(DoublePredicate test) {
        for (double value : values) {
            if (test.test(value)) {
                return true;
            }
        }
        return false;
    }

    public boolean hasFailures() {
        return !widen(new double[2]);
    }

    private boolean widen(double[] range) {
        return Sweeper.resolve(values.length < 64 * RUN ? Kernels.SCALAR : Kernels.AUTO)
                .tensors()
                .widen(values, values.length, range);
    }

    /** The lowest and the highest of the finite values. */
    public double[] range() {
        double[] range = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
        if (widen(range)) {
            return range;
        }
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        for (double value : values) {
            if (Double.isFinite(value)) {
                lowest = value < lowest ? value : lowest;
                highest = value > highest ? value : highest;
            }
        }
        return new double[] {lowest, highest};
    }

    /** The same numbers over these axes, which include its own. */
    public Table over(Space wider) {
        Table table = new Table(wider, new double[wider.size()]);
        table.add(this);
        return table;
    }

    /** Adds a table whose axes are among its own. It goes by runs of the first axes, so that offsets take little room. */
    public void add(Table other) {
        int front = 0;
        while (front < axes().size() && Space.count(axes().subList(0, front)) < RUN) {
            front++;
        }
        int[] within = new Space(axes().subList(0, front)).offsets(other.space::stride);
        int[] runs = new Space(axes().subList(front, axes().size())).offsets(other.space::stride);
        for (int run = 0; run < runs.length; run++) {
            addRun(run * within.length, other.values, runs[run], within);
        }
    }

    private void addRun(int at, double[] others, int from, int[] offsets) {
        for (int i = 0; i < offsets.length; i++) {
            values[at + i] += others[from + offsets[i]];
        }
    }
}
