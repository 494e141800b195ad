package org.bellvec.solver.shortestpath;

import java.util.function.Consumer;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/** A policy's backup followed by a shift of its result, for a method that iterates with other rewards. */
final class AdjustedBackup implements PolicyBackup {
    private final Bellman bellman;
    private final PolicyBackup plain;
    private final Consumer<double[]> shift;

    /** The shift rewrites the values that came out. */
    AdjustedBackup(Bellman bellman, PolicyBackup plain, Consumer<double[]> shift) {
        this.bellman = bellman;
        this.shift = shift;

        this.plain = plain;
    }

    @Override
    public Change apply(double[] values, double[] out) {

        plain.apply(values, out);
        shift.accept(out);
        return bellman.measure(values, out);
    }

    @Override
    public void applyWithoutRewards(double[] values, double[] out) {
        plain.applyWithoutRewards(values, out);
    }

    @Override
    public RowFacts facts() {
        return plain.facts();
    }

    @Override
    public @Nullable GreedyPolicy rows() {
        return plain.rows();
    }
}
