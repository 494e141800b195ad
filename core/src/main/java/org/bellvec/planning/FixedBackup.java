package org.bellvec.planning;

import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.backup.Sweeper;
import org.bellvec.simd.Change;
import org.bellvec.simd.Sweep;

/** The backup under a deterministic policy. It follows whatever the slots hold at the time of each call. */
final class FixedBackup implements PolicyBackup {
    private final Sweeper sweeper;
    private final Operator operator;
    private final int[] slots;
    private final Sweep sweep;
    private final Sweep linear;

    FixedBackup(Problem problem, Operator operator, int[] slots) {
        sweeper = problem.sweeper;
        this.operator = operator;
        this.slots = slots;
        sweep = problem.newSweep();
        linear = new Sweep(problem.discount(), 0);
    }

    /** See {@link Sweep#usePolicyRewards}. */
    FixedBackup withRewards(double[] rewards) {
        sweep.usePolicyRewards(rewards);
        linear.usePolicyRewards(rewards);
        return this;
    }

    @Override
    public Change apply(double[] values, double[] out) {
        sweep.aim(Sweep.Mode.FIXED, values, out, slots);
        return sweeper.sweep(operator, sweep);
    }

    void applyUnmeasured(double[] values, double[] out) {
        sweep.aim(Sweep.Mode.FIXED, values, out, slots);
        sweeper.apply(operator, sweep);
    }

    @Override
    public void applyWithoutRewards(double[] values, double[] out) {
        linear.aim(Sweep.Mode.FIXED, values, out, slots);
        sweeper.apply(operator, linear);
    }

    @Override
    public RowFacts facts() {
        return operator.facts();
    }
}
