package org.bellvec.planning;

/**
 * What a discounted method does between two certifying sweeps. It may change the values in any way, since the proof
 * rests on the next sweep alone.
 */
@FunctionalInterface
interface Accelerator {
    /** Plain value iteration. */
    Accelerator NONE = (iterate, certificate) -> {};

    void advance(Iterate iterate, Certificate certificate);
}
