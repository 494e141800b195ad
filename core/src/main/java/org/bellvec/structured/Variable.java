package org.bellvec.structured;

import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;

/**
 * A named part of a problem's state or action, a post-decision value, a shock or the step. As a formula, it gives its own value.
 * Immutable.
 */
public final class Variable implements Formula {
    final Axis axis;

    // Copied from the axis, since every read in a formula needs them.
    final Definition owner;
    final int slot;

    private final Points points;

    Variable(Axis axis, Points points) {
        this.axis = axis;
        this.points = points;
        owner = axis.owner;
        slot = axis.slot;
    }

    /** What messages and output columns call it. */
    public String name() {
        return axis.name();
    }

    /** The values that it can take. */
    public Points points() {
        return points;
    }

    /**
     * The value of one of its named points, for a formula to give.
     *
     * @throws IllegalArgumentException if the name is not among its points
     */
    public double valueOf(String name) {
        return points.valueOf(name);
    }

    @Override
    public double of(Situation at) {
        return at.get(this);
    }

    @Override
    public String toString() {
        return axis.name();
    }
}
