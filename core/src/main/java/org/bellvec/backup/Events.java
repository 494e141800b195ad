package org.bellvec.backup;

/**
 * A model in continuous time that can list its events with the lump sums they pay, which its rows fold into a reward per unit of
 * time. Find it with {@code unwrap}.
 */
public interface Events {
    /** Receives one event, which may lead back to its own state. Several may have the same next state. */
    @FunctionalInterface
    interface Visitor {
        void visit(int next, double rate, double lumpSum);
    }

    /** It serves one thread. */
    @FunctionalInterface
    interface Lister {
        /**
         * Visits the events of an available pair in a fixed order, and returns its reward per unit of time without their lump sums.
         * That and each rate times its lump sum add up to the model's {@code reward}.
         */
        double list(int state, int action, Visitor visitor);
    }

    Lister newLister();
}
