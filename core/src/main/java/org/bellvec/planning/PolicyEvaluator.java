package org.bellvec.planning;

/** Brings values close to a policy's own, for the methods that then improve the policy. It proves nothing. */
final class PolicyEvaluator {
    /** Hands control back now and then, so that limits and stalls are noticed. */
    private static final int MOST_SWEEPS = 10_000;

    private final Problem problem;
    private final PolicyBackup backup;
    private final KrylovSchedule krylov;

    PolicyEvaluator(Problem problem, PolicyBackup backup) {
        this.problem = problem;
        this.backup = backup;
        krylov = new KrylovSchedule(problem, backup);
    }

    /** Sweeps until the span of the change is within the target, or is mere rounding noise. */
    void evaluate(Iterate iterate, double targetSpan) {
        double previous = Double.POSITIVE_INFINITY;
        for (int sweep = 0; sweep < MOST_SWEEPS && !Problem.interrupted(); sweep++) {
            Certificate certificate = Certificate.of(backup, problem.discount(), iterate.sweep(backup));
            double span = certificate.span();
            if (span <= targetSpan || (span >= previous && span <= 2 * certificate.noise())) {
                return;
            }
            previous = span;
            krylov.afterSweep(iterate, span, Math.max(targetSpan, certificate.noise() / 4));
        }
    }
}
