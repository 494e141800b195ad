package org.bellvec.solver.chain.krylov;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.bellvec.runtime.Chunks;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Meter;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Blas;
import org.bellvec.solver.driver.Budget;

/**
 * Solves the equations of one chain after another to about six digits, by {@link BiCgStab} with an {@link IncompleteLu} of
 * each of a few ranges of states. The ranges are solved side by side.
 *
 * <p>Long episodes give A one tiny eigenvalue, and endless ones a zero. So the right side may be met up to a multiple of a
 * given vector z, which moves that eigenvalue to 1 (Brauer 1952).
 */
public final class PreconditionedBiCgStab {
    public static final double BYTES_PER_CELL = 20;
    public static final double BYTES_PER_STATE = 140;

    /** Factoring a cell, beside its multiply-adds. */
    public static final double FACTORING = 6 * Cost.INDEXED;

    private final int states;
    private final Ordering ordering;
    private final Team team;
    private final Chunks chunks;
    private final Meter meter;
    private final IncompleteLu[] parts;
    private final double[] sums;
    private final BiCgStab krylov;

    /** By rank. */
    private final double[] vector;

    private final double[] both;
    private final float[] z;
    private double scale;
    private Order order;
    private boolean factored;
    private double shift;

    public PreconditionedBiCgStab(Transitions first, Team team, Meter meter) {
        states = first.states();
        this.team = team;
        this.meter = meter;
        chunks = new Chunks(team, states);
        ordering = Ordering.choose(first, chunks, meter);
        order = ordering.of(first, false, chunks);
        parts = new IncompleteLu[ordering.parts()];
        team.run(
                parts.length,
                (part, _) -> parts[part] = new IncompleteLu(
                        ordering.start(part), ordering.start(part + 1), states, (int) (first.cells() / parts.length)));
        sums = new double[parts.length];
        krylov = new BiCgStab(states, team, this::multiply);
        vector = new double[states];
        both = new double[2 * states];
        z = new float[states];
    }

    /** Takes the first chain or a later one, and its z by state. That is not negative, and may be 0. */
    public void factor(Transitions chain, IntToDoubleFunction deflation) {
        order = ordering.of(chain, factored, chunks);
        factored = true;
        team.run(parts.length, (part, _) -> parts[part].factor(chain, order));
        for (IncompleteLu part : parts) {
            meter.charge(Cost.INDEXED * (double) part.work());
        }
        meter.charge(FACTORING * Math.ceil(chain.cells() + states));
        int[] stateAt = order.stateAt();
        double largest = chunks.max((from, to) -> {
            for (int rank = from; rank < to; rank++) {
                vector[rank] = deflation.applyAsDouble(stateAt[rank]);
                z[rank] = (float) vector[rank];
            }
            return Blas.largest(vector, from, to);
        });
        scale = 0;
        if (largest > 0) {
            solveLower();
            scale = 1 / backwards(vector);
        }
    }

    /** Replaces b by an x with A·x = b − {@link #shift}·z. Returns whether the residual seems to be within the target. */
    public boolean solve(double[] x, double target, long iterations, Budget budget) {
        int[] stateAt = order.stateAt();
        chunks.each((from, to) -> {
            for (int rank = from; rank < to; rank++) {
                vector[rank] = x[stateAt[rank]];
            }
        });
        solveLower();

        boolean reached = krylov.solve(vector, target, iterations, budget);

        shift = scale * backwards(vector);
        int[] rankOf = order.rankOf();
        chunks.each((from, to) -> {
            for (int state = from; state < to; state++) {
                x[state] = both[states + rankOf[state]];
            }
        });
        return reached;
    }

    /** Of the latest solve. */
    public double shift() {
        return shift;
    }

    private void solveLower() {
        chunks.each((from, to) -> Arrays.fill(both, states + from, states + to, 0));
        forwards(vector, 0, vector);
    }

    private void multiply(double[] in, double[] out) {

        forwards(in, scale * backwards(in), out);
    }

    private double backwards(double[] in) {
        team.run(parts.length, (part, _) -> sums[part] = parts[part].backwards(in, both));
        double total = 0;
        for (double sum : sums) {
            total += sum;
        }
        return total;
    }

    /** It is charged for a pass in each direction. */
    private void forwards(double[] in, double amount, double[] out) {
        team.run(parts.length, (part, _) -> parts[part].forwards(in, amount, z, both, out));
        for (IncompleteLu part : parts) {
            meter.charge(Cost.INDEXED * part.entries());
        }
        meter.charge(2 * Cost.INDEXED * states);
    }
}
