package org.bellvec.planning;

import static org.bellvec.backup.RowFacts.ROUNDOFF;

import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.simd.Margins;

/**
 * Keeps the {@link Margins} of a run of optimal sweeps. When the values change by Δ, no action gains more than γ·span(Δ) on
 * another. On a model that mixes quickly the span soon vanishes, and a sweep then reads one row a state.
 */
final class Elimination {
    private final Problem problem;
    private final RowFacts facts;
    private final Margins margins;
    private final double[] previous;

    Elimination(Problem problem) {
        this.problem = problem;
        facts = problem.operator(0).facts();
        previous = problem.newValues();
        margins = new Margins(previous.length);
    }

    /** The margins for a sweep that reads these values. */
    Margins before(double[] values) {
        Change change = problem.sweeper.measure(previous, values);
        double leak = (2 * facts.sumError() + 16 * ROUNDOFF) * change.largestDelta();
        double error = facts.relativeError() * (change.largestValue() + facts.largestReward()) + Double.MIN_NORMAL;
        margins.advance(problem.discount() * Certificate.span(facts, change) + leak, error);
        System.arraycopy(values, 0, previous, 0, previous.length);
        return margins;
    }
}
