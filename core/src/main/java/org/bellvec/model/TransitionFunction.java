package org.bellvec.model;

/**
 * Lists a stationary model's outcomes on demand. It must list the same ones on every call, and be safe to call from
 * several threads at once.
 */
@FunctionalInterface
public interface TransitionFunction {
    /** Gives each outcome of the action to the visitor. Giving none says that the state lacks the action. */
    void list(int state, int action, TransitionVisitor visitor);
}
