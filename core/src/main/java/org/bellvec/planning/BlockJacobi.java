package org.bellvec.planning;

import org.bellvec.backup.RemoteOperator;
import org.bellvec.simd.Sweep;

/** Saves rounds on a cluster by letting each part solve its own states between two exchanges of values. */
final class BlockJacobi implements Accelerator {
    /**
     * Where more leaves, the parts mix, and plain rounds are better: they leave an error that is nearly the same in every
     * state, which the bound ignores.
     */
    private static final double MOST_LEAVING = 0.1;

    private static final int ROUNDS_BETWEEN_PROOFS = 8;

    private final Problem problem;
    private final RemoteOperator operator;
    private final Sweep sweep;
    private final int[] slots;
    private boolean started;

    private BlockJacobi(Problem problem, RemoteOperator operator) {
        this.problem = problem;
        this.operator = operator;
        sweep = problem.newSweep();
        slots = problem.newSlots();
    }

    static Accelerator ifItPays(Problem problem, RemoteOperator operator) {
        return operator.leavingShare() <= MOST_LEAVING ? new BlockJacobi(problem, operator) : Accelerator.NONE;
    }

    @Override
    public void advance(Iterate iterate, Certificate certificate) {
        if (!started) {
            started = true;
            problem.shift(iterate.values(), certificate.shift() - certificate.radius());
        }
        double target = certificate.targetSpan(problem.options);
        double change = Double.POSITIVE_INFINITY;
        for (int round = 0; round < ROUNDS_BETWEEN_PROOFS && change > target && !Problem.interrupted(); round++) {
            sweep.aim(Sweep.Mode.OPTIMAL, iterate.values(), iterate.spare(), slots);
            operator.solveParts(sweep, problem.sweeper.kernelsInUse());
            change = problem.sweeper.measure(iterate.values(), iterate.spare()).largestDelta();
            iterate.swap();
        }
    }
}
