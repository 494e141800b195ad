package org.bellvec.solver.discounted;

import org.bellvec.backup.RemoteOperator;
import org.bellvec.simd.Sweep;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;

/**
 * Saves rounds on a cluster by letting each part solve its own states between two exchanges of values (Bertsekas and Tsitsiklis
 * 1989).
 */
public final class BlockJacobi extends ValueIteration {
    /**
     * Where more leaves, the parts mix, and plain rounds are better: they leave an error that is nearly the same in every
     * state, which the bound ignores.
     */
    private static final double MOST_LEAVING = 0.1;

    private static final int ROUNDS_BETWEEN_PROOFS = 8;

    private final RemoteOperator operator;
    private final Sweep sweep;
    private final int[] scratchSlots;
    private boolean started;

    public BlockJacobi(Bellman bellman, Iterate iterate, Tolerance tolerance, RemoteOperator operator) {
        super(bellman, iterate, tolerance);
        this.operator = operator;
        sweep = bellman.newSweep();
        scratchSlots = bellman.newSlots();
    }

    public static boolean pays(RemoteOperator operator) {
        return operator.leavingShare() <= MOST_LEAVING;
    }

    @Override
    public String name() {
        return "block Jacobi iteration";
    }

    @Override
    public void accelerate() {
        if (!started) {
            started = true;
            moveBelowFixedPoint();
        }
        double target = bound().targetSpan(tolerance);
        double change = Double.POSITIVE_INFINITY;
        for (int round = 0;
                round < ROUNDS_BETWEEN_PROOFS
                        && change > target
                        && !bellman.resources().interrupted();
                round++) {
            sweep.aim(Sweep.Mode.OPTIMAL, iterate.values(), iterate.spare(), scratchSlots);
            operator.solveParts(sweep, bellman.kernels());
            change = bellman.measure(iterate.values(), iterate.spare()).largestDelta();
            iterate.swap();
        }
    }
}
