package org.bellvec.solver.shortestpath;

import java.util.function.BiConsumer;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/** A policy's backup followed by an affine change of its result, for the methods that iterate something other than T itself. */
public final class AdjustedBackup implements PolicyBackup {
    private final Bellman bellman;
    private final PolicyBackup plain;
    private final BiConsumer<double[], double[]> adjust;
    private final @Nullable BiConsumer<double[], double[]> linearPart;
    private final GreedyPolicy rows;

    /** Each change is given the values that went in, and rewrites those that came out. A mere shift has no linear part. */
    public AdjustedBackup(
            Bellman bellman,
            int[] slots,
            BiConsumer<double[], double[]> adjust,
            @Nullable BiConsumer<double[], double[]> linearPart) {
        this.bellman = bellman;
        this.adjust = adjust;
        this.linearPart = linearPart;
        rows = bellman.following(slots);
        plain = rows.backup();
    }

    @Override
    public Change apply(double[] values, double[] out) {
        rows.update();
        plain.apply(values, out);
        adjust.accept(values, out);
        return bellman.measure(values, out);
    }

    @Override
    public void applyWithoutRewards(double[] values, double[] out) {
        plain.applyWithoutRewards(values, out);
        if (linearPart != null) {
            linearPart.accept(values, out);
        }
    }

    @Override
    public RowFacts facts() {
        return plain.facts();
    }

    @Override
    public GreedyPolicy rows() {
        return rows;
    }

    @Override
    public boolean isPlain() {
        return linearPart == null;
    }
}
