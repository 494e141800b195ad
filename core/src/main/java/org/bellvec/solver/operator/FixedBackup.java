package org.bellvec.solver.operator;

import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.simd.Sweep;
import org.jspecify.annotations.Nullable;

/** The backup under a deterministic policy. It follows whatever the slots hold at the time of each call. */
public final class FixedBackup implements PolicyBackup {
    private final Bellman bellman;
    private final Operator operator;
    private final int[] slots;
    private final Sweep sweep;
    private final Sweep linear;
    private @Nullable GreedyPolicy rows;

    FixedBackup(Bellman bellman, Operator operator, int[] slots) {
        this.bellman = bellman;
        this.operator = operator;
        this.slots = slots;
        sweep = bellman.newSweep();
        linear = bellman.newSweepWithoutRewards();
    }

    /** For the rewards, see {@link Sweep#usePolicyRewards}. */
    FixedBackup following(GreedyPolicy policy, double[] rewards) {
        rows = policy;
        sweep.usePolicyRewards(rewards);
        linear.usePolicyRewards(rewards);
        return this;
    }

    @Override
    public Change apply(double[] values, double[] out) {
        sweep.aim(Sweep.Mode.FIXED, values, out, slots);
        return bellman.sweep(operator, sweep, work());
    }

    @Override
    public void applyWithoutRewards(double[] values, double[] out) {
        linear.aim(Sweep.Mode.FIXED, values, out, slots);
        bellman.apply(operator, linear, work());
    }

    @Override
    public RowFacts facts() {
        return operator.facts();
    }

    @Override
    public @Nullable GreedyPolicy rows() {
        return rows;
    }

    private double work() {
        return rows == null ? bellman.policySweepWork() : rows.sweepWork();
    }
}
