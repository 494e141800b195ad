package org.bellvec.planning;

/** Why a planner stopped. The error bound holds in every case. */
public enum Status {
    /** The error bound is within the tolerance. */
    CONVERGED,
    /** The iteration limit came first. */
    ITERATION_LIMIT,
    /** The tolerance is smaller than double precision can prove on this model. */
    PRECISION_LIMIT,
    /** The thread was interrupted. Its flag is still set. */
    INTERRUPTED
}
