package org.bellvec.planning;

/** Value iteration, with Krylov solves for the greedy policy where sweeps alone turn out to be slow. */
final class AutoAccelerator implements Accelerator {
    private final SolveOptions options;
    private final KrylovSchedule krylov;

    AutoAccelerator(Problem problem, PolicyBackup policy) {
        options = problem.options;
        krylov = new KrylovSchedule(problem, policy);
    }

    @Override
    public void advance(Iterate iterate, Certificate certificate) {
        krylov.afterSweep(iterate, certificate.span(), certificate.targetSpan(options));
    }
}
