package org.bellvec.planning;

/** A Q-function: the value of taking an action in a state at a step. Infinite criteria use step 0 alone. */
@FunctionalInterface
public interface ActionValues {
    /** The value of the action. */
    double q(int step, int state, int action);
}
