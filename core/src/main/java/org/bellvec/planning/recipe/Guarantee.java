package org.bellvec.planning.recipe;

import org.bellvec.planning.Method;
import org.bellvec.planning.Status;
import org.bellvec.verify.Witness;

/** How a planner ended, and the bounds that it established. */
public record Guarantee(
        Method method, Status status, long iterations, double errorBound, double policyLossBound, Witness witness) {
    public Guarantee(Method method, Status status, long iterations, double errorBound, double policyLossBound) {
        this(method, status, iterations, errorBound, policyLossBound, Witness.NONE);
    }

    Guarantee witnessedBy(Witness other) {
        return new Guarantee(method, status, iterations, errorBound, policyLossBound, other);
    }
}
