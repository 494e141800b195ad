package org.bellvec.runtime;

/**
 * The prices in which work is counted. The unit is one transition that a kernel reads in line with its neighbours, so a count follows
 * time only roughly, and is the same on every machine.
 */
public final class Cost {
    /** A multiply-add whose value is fetched through an index. */
    public static final double INDEXED = 5;

    /** A transition that is unpacked and handed over on its own, or one that is packed. */
    public static final double LISTED = 40;

    /** A state in a pass over a few vectors. */
    public static final double VECTOR = 4;

    private Cost() {}
}
