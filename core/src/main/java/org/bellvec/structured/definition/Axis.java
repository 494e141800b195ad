package org.bellvec.structured.definition;

import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.structured.Variable;

/** A {@link Variable} as the engine sees it. Its points are one axis of each table that depends on it. Immutable. */
public final class Axis {
    public enum Kind {
        STATE,
        ACTION,
        /** The number of the step, from 0. */
        STEP,
        POST_DECISION,
        SHOCK,
        /** A part of the next state. */
        NEXT,
        /** The class of a combination of other variables, where all of a class have the same effect. It is not stated. */
        CLASS
    }

    /** Of an axis that only the passes of an elimination know. */
    public static final int NO_SLOT = Integer.MAX_VALUE;

    public final Definition owner;
    /** Its place among the owner's variables. */
    public final int slot;

    public final Kind kind;
    private final String name;
    private final Domain domain;

    Axis(Definition owner, int slot, Kind kind, String name, Domain domain) {
        this.owner = owner;
        this.slot = slot;
        this.kind = kind;
        this.name = name;
        this.domain = domain;
    }

    /** An axis for so many classes of combinations, of this variable and others. Batches can hold one that has a spare slot. */
    public Axis classes(int count, int spareSlot) {
        double[] numbers = IntStream.range(0, count).asDoubleStream().toArray();
        return new Axis(owner, spareSlot, Kind.CLASS, "class of " + name, new Domain(numbers, List.of(), false));
    }

    public String name() {
        return name;
    }

    public Domain domain() {
        return domain;
    }

    public int size() {
        return domain.size();
    }

    /** Whether a step, a state and an action give it without a formula. */
    public boolean isGiven() {
        return kind == Kind.STATE || kind == Kind.ACTION || kind == Kind.STEP;
    }

    @Override
    public String toString() {
        return name;
    }
}
