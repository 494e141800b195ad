package org.bellvec.solver.operator;

import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.simd.Sweep;

/** The backup under a deterministic policy. It follows whatever the slots hold at the time of each call. */
public final class FixedBackup implements PolicyBackup {
    private final Bellman bellman;
    private final Operator operator;
    private final int[] slots;
    private final Sweep sweep;
    private final Sweep linear;

    FixedBackup(Bellman bellman, Operator operator, int[] slots) {
        this.bellman = bellman;
        this.operator = operator;
        this.slots = slots;
        sweep = bellman.newSweep();
        linear = new Sweep(bellman.discount(), 0);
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
        return bellman.sweep(operator, sweep, bellman.policySweepWork());
    }

    @Override
    public void applyUnmeasured(double[] values, double[] out) {
        sweep.aim(Sweep.Mode.FIXED, values, out, slots);
        bellman.apply(operator, sweep);
    }

    @Override
    public void applyWithoutRewards(double[] values, double[] out) {
        linear.aim(Sweep.Mode.FIXED, values, out, slots);
        bellman.apply(operator, linear);
    }

    @Override
    public RowFacts facts() {
        return operator.facts();
    }
}
