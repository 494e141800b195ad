package org.bellvec.solver.chain.iterative;

import org.bellvec.runtime.Meter;

/**
 * Keeps a costly solver from wasting more than a part of what sweeps spend. It is priced by its last run. Where sweeps are cheaper than that, it
 * gets another try once they have spent several times as much as that run, and after each further loss waits longer.
 */
final class Rent {
    private static final double FIRST_WAIT = 8;
    private static final double GROWTH = 4;

    /** A unit of such a solver's work takes this much longer than one of a sweep's. */
    private static final double HANDICAP = 1.4;

    private final SweptChain chain;
    private final Meter meter;
    private double startedAt;
    private double startingSpan;
    private double waitsUntil;
    private double wait = FIRST_WAIT;

    /** What the last run spent, over the logarithm of what it divided the span by. */
    private double price = Double.POSITIVE_INFINITY;

    Rent(SweptChain chain) {
        this.chain = chain;
        meter = chain.resources().meter();
    }

    /** What to state for reaching the target. The estimate counts when it is due another try. */
    double cost(double estimate) {
        double measured = HANDICAP * price * StrictMath.log(chain.span / chain.target);
        return isDue() ? Math.min(measured, estimate) : measured;
    }

    boolean isDue() {
        return meter.total() >= waitsUntil;
    }

    void start(double span) {
        startedAt = meter.total();
        startingSpan = span;
    }

    /** Takes the span that the run has left, and returns its work. */
    double end(double span) {
        double spent = spent();
        boolean gained = span < startingSpan / 2;
        price = gained
                ? spent / StrictMath.log(startingSpan / Math.max(span, chain.target / 2))
                : Double.POSITIVE_INFINITY;
        boolean won = gained && HANDICAP * SweptChain.ADVANTAGE * spent <= chain.workToReduce(startingSpan / span);
        waitsUntil = won ? 0 : meter.total() + wait * spent;
        wait = won ? FIRST_WAIT : GROWTH * wait;
        return spent;
    }

    /** The work since the run started. */
    double spent() {
        return meter.total() - startedAt;
    }
}
