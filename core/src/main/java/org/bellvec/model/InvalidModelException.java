package org.bellvec.model;

/** A row that is not part of a valid model. The message names it by its labels, and gives the value at fault. */
public final class InvalidModelException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final int step;
    private final int state;
    private final int action;

    /** Describes a fault, with the numbers that the accessors give. */
    public InvalidModelException(String message, int step, int state, int action) {
        super(message);
        this.step = step;
        this.state = state;
        this.action = action;
    }

    /** The row's step; 0 in a stationary model. */
    public int step() {
        return step;
    }

    /** The row's state. */
    public int state() {
        return state;
    }

    /** The row's action, or −1 if the fault is in the state as a whole. */
    public int action() {
        return action;
    }
}
