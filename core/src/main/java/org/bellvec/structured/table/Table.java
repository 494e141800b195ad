package org.bellvec.structured.table;

import java.util.List;
import java.util.function.DoublePredicate;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;

/** A number for each combination of some variables. It is NaN where a formula fails. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Table(Space space, double[] values) {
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

    /** The lowest and the highest of the finite values. */
    public double[] range() {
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

    /** Adds a table whose axes are among its own. */
    public void add(Table other) {
        int[] offsets = space.offsets(other.space::stride);
        for (int i = 0; i < offsets.length; i++) {
            values[i] += other.values[offsets[i]];
        }
    }
}
