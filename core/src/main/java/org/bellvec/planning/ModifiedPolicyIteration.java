package org.bellvec.planning;

/** Sweeps under the greedy policy until they have gained two digits, or a fixed number has run. */
final class ModifiedPolicyIteration implements Accelerator {
    private static final int MOST_SWEEPS = 20;
    private static final double REDUCTION = 0.01;

    private final SolveOptions options;
    private final GreedyPolicy policy;

    ModifiedPolicyIteration(Problem problem, int[] greedySlots) {
        options = problem.options;
        policy = new GreedyPolicy(problem, greedySlots);
    }

    @Override
    public void advance(Iterate iterate, Certificate certificate) {
        double target = Math.max(certificate.targetSpan(options), REDUCTION * certificate.span());
        double span = certificate.span();
        policy.update();
        PolicyBackup greedy = policy.backup();
        for (int sweep = 0; sweep < MOST_SWEEPS && span > target && !Problem.interrupted(); sweep++) {
            span = Certificate.span(greedy.facts(), iterate.sweep(greedy));
        }
    }
}
