package org.bellvec.structured.definition;

import org.bellvec.structured.Variable;

/** A {@link Variable} as the engine sees it. Its points are one axis of each table that depends on it. Immutable. */
public final class Axis {
    public enum Kind {
        STATE,
        ACTION,
        POST_DECISION,
        SHOCK,
        /** A part of the next state. */
        NEXT
    }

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

    public String name() {
        return name;
    }

    public Domain domain() {
        return domain;
    }

    public int size() {
        return domain.size();
    }

    /** Whether a state and an action give it without a formula. */
    public boolean isGiven() {
        return kind == Kind.STATE || kind == Kind.ACTION;
    }

    @Override
    public String toString() {
        return name;
    }
}
