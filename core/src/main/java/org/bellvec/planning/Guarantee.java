package org.bellvec.planning;

import org.bellvec.verify.Witness;

/** How a planner ended, and the bounds that it established. */
record Guarantee(
        Method method, Status status, long iterations, double errorBound, double policyLossBound, Witness witness) {
    Guarantee(Method method, Status status, long iterations, double errorBound, double policyLossBound) {
        this(method, status, iterations, errorBound, policyLossBound, Witness.NONE);
    }

    Guarantee witnessedBy(Witness other) {
        return new Guarantee(method, status, iterations, errorBound, policyLossBound, other);
    }
}
