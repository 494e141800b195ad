package org.bellvec.packed;

/** A row whose probabilities do not sum to 1, or a reward on a state without actions. The builder words it. */
public final class RowSumException extends RuntimeException {
    /** In place of an action: the state has a reward and no rows. */
    public static final int NO_ACTION = -1;

    private static final long serialVersionUID = 1;

    private final int state;
    private final int action;
    private final double sum;

    RowSumException(int state, int action, double sum) {
        this.state = state;
        this.action = action;
        this.sum = sum;
    }

    public int state() {
        return state;
    }

    public int action() {
        return action;
    }

    public double sum() {
        return sum;
    }
}
