package org.bellvec.solver.discounted;

import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.simd.Change;
import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.driver.Iteration;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.BatchedBellman;
import org.bellvec.solver.operator.Lane;

/**
 * Modified policy iteration (Puterman and Shin 1978) on several problems at once. Between two proofs it sweeps over the actions that
 * any of them chose. Its proof is the largest share of its tolerance that any problem's {@link SpanBound} takes, so 1 is allowed. It
 * gives up where sweeps are slow, since a problem on its own has better remedies.
 */
public final class BatchedSweeps implements Iteration {
    private static final int MOST_SWEEPS = 16;
    private static final int MOST_PROOFS = 24;
    /** What a round of sweeps must at least leave of a span. */
    private static final double LEAST_REDUCTION = 0.1;

    private final BatchedBellman bellman;
    private final List<Lane> lanes;
    private final Tolerance tolerance;
    private final SpanBound[] bounds;
    private int proofs;
    private boolean slow;

    public BatchedSweeps(BatchedBellman bellman, List<Lane> lanes, Tolerance tolerance) {
        this.bellman = bellman;
        this.lanes = lanes;
        this.tolerance = tolerance;
        bounds = new SpanBound[lanes.size()];
    }

    @Override
    public String name() {
        return "shared sweeps";
    }

    @Override
    public Proof step() {
        Change[] changes = bellman.sweep(false);
        double worst = 0;
        for (int lane = 0; lane < bounds.length; lane++) {
            bounds[lane] = SpanBound.of(lanes.get(lane).facts(), lanes.get(lane).discount(), changes[lane]);
            double error = bounds[lane].errorBound();
            worst = Math.max(worst, error == 0 ? 0 : error / bounds[lane].allowed(tolerance));
        }
        return new Proof(worst, 0, slow || ++proofs == MOST_PROOFS);
    }

    /** Each round asks for one more digit than the last, as the policies settle. */
    @Override
    public void accelerate() {
        double reduction = StrictMath.pow(LEAST_REDUCTION, proofs);
        for (int sweep = 0; sweep < MOST_SWEEPS && !bellman.resources().interrupted(); sweep++) {
            Change[] changes = bellman.sweep(true);
            slow = !allWithin(changes, LEAST_REDUCTION);
            if (allWithin(changes, reduction)) {
                return;
            }
        }
    }

    private boolean allWithin(Change[] changes, double reduction) {
        return IntStream.range(0, bounds.length)
                .allMatch(lane -> lanes.get(lane).facts().span(changes[lane])
                        <= Math.max(reduction * bounds[lane].span(), bounds[lane].targetSpan(tolerance)));
    }

    /** What the latest step proved of one problem. */
    public SpanBound bound(int lane) {
        return bounds[lane];
    }
}
