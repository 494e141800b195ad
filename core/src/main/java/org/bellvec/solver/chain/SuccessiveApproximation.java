package org.bellvec.solver.chain;

import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;

/** Brings values close to a policy's own, for the methods that then improve the policy. It proves nothing. */
public final class SuccessiveApproximation {
    /** Hands control back now and then, so that limits and stalls are noticed. */
    private static final int MOST_SWEEPS = 10_000;

    private final Bellman bellman;
    private final PolicyBackup backup;
    private final KrylovSchedule krylov;

    public SuccessiveApproximation(Bellman bellman, PolicyBackup backup) {
        this.bellman = bellman;
        this.backup = backup;
        krylov = new KrylovSchedule(bellman, backup);
    }

    /** Sweeps until the span of the change is within the target, or is mere rounding noise. */
    public void evaluate(Iterate iterate, double targetSpan) {
        double previous = Double.POSITIVE_INFINITY;
        for (int sweep = 0; sweep < MOST_SWEEPS && !Driver.interrupted(); sweep++) {
            SpanBound bound = SpanBound.of(backup, bellman.discount(), iterate.sweep(backup));
            double span = bound.span();
            if (span <= targetSpan || (span >= previous && span <= 2 * bound.noise())) {
                return;
            }
            previous = span;
            krylov.afterSweep(iterate, span, Math.max(targetSpan, bound.noise() / 4));
        }
    }
}
