package org.bellvec.structured;

/** A {@link Variable} as the engine sees it. Its points are one axis of each table that depends on it. Immutable. */
final class Axis {
    enum Kind {
        STATE,
        ACTION,
        POST_DECISION,
        SHOCK,
        /** A part of the next state. */
        NEXT
    }

    final Definition owner;
    /** Its place among the owner's variables. */
    final int slot;

    final Kind kind;
    private final String name;
    private final Domain domain;

    Axis(Definition owner, int slot, Kind kind, String name, Domain domain) {
        this.owner = owner;
        this.slot = slot;
        this.kind = kind;
        this.name = name;
        this.domain = domain;
    }

    String name() {
        return name;
    }

    Domain domain() {
        return domain;
    }

    int size() {
        return domain.size();
    }

    /** Whether a state and an action give it without a formula. */
    boolean isGiven() {
        return kind == Kind.STATE || kind == Kind.ACTION;
    }

    @Override
    public String toString() {
        return name;
    }
}
