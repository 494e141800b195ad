package org.bellvec.solver.shortestpath;

import java.util.function.BiConsumer;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.PolicyBackup;

/** A policy's backup followed by an affine change of its result, for the methods that iterate something other than T itself. */
public final class AdjustedBackup implements PolicyBackup {
    private final Bellman bellman;
    private final PolicyBackup plain;
    private final BiConsumer<double[], double[]> adjust;
    private final BiConsumer<double[], double[]> linearPart;

    /** Each change is given the values that went in, and rewrites those that came out. */
    public AdjustedBackup(
            Bellman bellman,
            int[] slots,
            BiConsumer<double[], double[]> adjust,
            BiConsumer<double[], double[]> linearPart) {
        this.bellman = bellman;
        this.adjust = adjust;
        this.linearPart = linearPart;
        plain = bellman.under(0, slots);
    }

    @Override
    public Change apply(double[] values, double[] out) {
        plain.apply(values, out);
        adjust.accept(values, out);
        return bellman.measure(values, out);
    }

    @Override
    public void applyWithoutRewards(double[] values, double[] out) {
        plain.applyWithoutRewards(values, out);
        linearPart.accept(values, out);
    }

    @Override
    public RowFacts facts() {
        return plain.facts();
    }
}
