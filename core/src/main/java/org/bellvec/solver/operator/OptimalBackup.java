package org.bellvec.solver.operator;

import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.simd.Sweep;

/** The optimal backup of one step, which leaves its greedy choices in the slots. */
final class OptimalBackup implements Backup {
    private final Bellman bellman;
    private final Operator operator;
    private final int[] slots;
    private final Sweep sweep;

    OptimalBackup(Bellman bellman, int step, int[] slots, Sweep.Choices choices) {
        this.bellman = bellman;
        this.slots = slots;
        operator = bellman.operator(step);
        sweep = bellman.newSweep();
        sweep.leave(choices);
    }

    @Override
    public Change apply(double[] values, double[] out) {
        sweep.aim(Sweep.Mode.OPTIMAL, values, out, slots);
        return bellman.sweepOptimally(operator, sweep);
    }

    @Override
    public RowFacts facts() {
        return operator.facts();
    }
}
