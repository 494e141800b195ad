package org.bellvec.planning;

import org.bellvec.simd.Change;

/**
 * Evaluates a policy backwards beside a greedy backup of its values. What greedy actions would gain, summed over the
 * steps, bounds how far the policy's values are below the optimum.
 */
final class OptimalityGap {
    private final Problem problem;
    private final BackwardPass pass;
    private final int[] greedy;
    private final double[] greedyValues;
    private double gap;
    private double worstGap;

    OptimalityGap(Problem problem, BackwardPass pass) {
        this.problem = problem;
        this.pass = pass;
        greedy = problem.newSlots();
        greedyValues = problem.newValues();
    }

    /** Moves the pass one step back under the policy. */
    void backUp(Backup policy) {
        double before = pass.largest();
        pass.backUp(policy);
        int step = pass.step();
        Backup optimal = Backup.optimal(problem, step, greedy);
        optimal.apply(pass.values(step + 1), greedyValues);
        Change gain = problem.sweeper.measure(pass.values(step), greedyValues);
        double rounding = optimal.error(before, gain.largestValue());
        gap = pass.carry(gap, optimal.facts()) + Math.nextUp(Math.max(0, gain.highestDelta())) + rounding;
        worstGap = Math.max(worstGap, gap);
    }

    /** Takes the greedy slots of the latest step where they clearly win; returns whether any did. */
    boolean improve(int[] slots) {
        return PolicyIteration.improve(slots, pass.values(pass.step()), greedy, greedyValues, 2 * pass.error());
    }

    /** Bounds the optimal values minus the computed ones, at every step so far. */
    double bound() {
        return worstGap;
    }
}
