package org.bellvec.structured;

import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.UnexpectedRead;

/** The state, action and shocks at which a formula is asked. It is valid during that call only. */
public sealed class Situation permits Probe {
    private final Definition owner;
    private final Rule rule;
    /** By slot, and empty for a variable that the formula is not known to read. */
    private final double[][] columns;

    int row;

    Situation(Definition owner, Rule rule, double[][] columns) {
        this.owner = owner;
        this.rule = rule;
        this.columns = columns;
    }

    Situation(Situation other) {
        this(other.owner, other.rule, other.columns);
    }

    /** The variable's value. */
    @SuppressWarnings("ReferenceEquality") // Problems are known by identity.
    public double get(Variable variable) {
        double[] column = variable.owner == owner ? columns[variable.slot] : Columns.NONE;
        if (column.length == 0) {
            throw new UnexpectedRead(rule, variable.axis);
        }
        return column[row];
    }

    /** The nearest whole number to the variable's value. For named points it is the name's place, from 0. */
    public final int whole(Variable variable) {
        return (int) Math.rint(get(variable));
    }

    /**
     * Whether a variable of named points has this name.
     *
     * @throws IllegalArgumentException if the name is not among its points
     */
    public final boolean is(Variable variable, String name) {
        return get(variable) == variable.points().valueOf(name);
    }
}
