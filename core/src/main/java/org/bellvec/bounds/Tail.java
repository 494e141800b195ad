package org.bellvec.bounds;

/** A tail formula. It does not rise with either argument, and may pass 1. */
@FunctionalInterface
interface Tail {
    double probability(double samples, double epsilon);

    default Tail plus(Tail other) {
        return (samples, epsilon) -> probability(samples, epsilon) + other.probability(samples, epsilon);
    }
}
