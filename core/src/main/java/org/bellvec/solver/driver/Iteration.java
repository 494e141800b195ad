package org.bellvec.solver.driver;

/** A method at work on one problem. The {@link Driver} calls it until its bound is good enough. */
public interface Iteration {
    /** Its name in the record of a solve's work. */
    String name();

    /** Does one iteration, and says what is now proven. */
    Proof step();

    /** Runs between two steps. It may change the values in any way, since each proof rests on its own step alone. */
    default void accelerate() {}

    /** From 0 to 1; NaN if the proven error tells it best. */
    default double fractionDone() {
        return Double.NaN;
    }
}
