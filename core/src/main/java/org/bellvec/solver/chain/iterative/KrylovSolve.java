package org.bellvec.solver.chain.iterative;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.bellvec.backup.PolicyMatrix;
import org.bellvec.runtime.Cost;
import org.bellvec.simd.Change;
import org.bellvec.solver.chain.BiCgStab;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the values lack, e = Δ + γP·e, by {@link BiCgStab}. Where the policy's rows can be copied, it is preconditioned by an
 * {@link IncompleteLu} of each of a few ranges of states, which are cut by the model alone and solved side by side.
 */
public final class KrylovSolve implements ChainSolver {
    /** More parts make a weaker preconditioner, so their number grows with the square root of the cells. This many get two. */
    private static final double CELLS_FOR_TWO_PARTS = 40_000;

    private static final int MOST_PARTS = 8;

    /** Factoring a cell, beside its multiply-adds. */
    private static final double FACTORING = 5 * Cost.INDEXED;

    /** A shorter solve is not worth starting. */
    private static final double LEAST_GAIN = 16;

    /** It has to pay for the factors of a few policies. */
    private static final int POLICIES = 4;

    private final SweptChain chain;
    private final Bellman bellman;
    private final PolicyBackup backup;
    private final Rent rent;
    private @Nullable BiCgStab solver;
    private IncompleteLu[] parts = {};
    private double[] found = {};
    private double[] preconditioned = {};

    /** Doubled whenever they are not enough. */
    private long iterations = 64;

    public KrylovSolve(SweptChain chain) {
        this.chain = chain;
        bellman = chain.bellman;
        backup = chain.backup;
        rent = new Rent(chain);
    }

    private boolean preconditions() {
        return chain.hasMatrix()
                && IncompleteLu.BYTES_PER_CELL * chain.cells() + 48.0 * bellman.states() <= (double) chain.spareHeap;
    }

    /** It needs about the square root of the sweeps for each digit, and a preconditioner halves that at least. */
    @Override
    public double cost() {
        if ((BiCgStab.VECTORS + 2L) * Double.BYTES * bellman.states() > chain.spareHeap) {
            return Double.POSITIVE_INFINITY;
        }
        double products = Math.min(
                2.0 * (double) iterations * POLICIES,
                StrictMath.log(chain.span / chain.target) / Math.sqrt(chain.rate()));
        double product = chain.sweeps(1) + BiCgStab.COST / 2 * bellman.states();
        double entries = Cost.INDEXED * (chain.cells() + bellman.states());
        return rent.cost(
                preconditions()
                        ? products / 2 * (product + entries)
                                + POLICIES * 2 * FACTORING * (chain.cells() + bellman.states())
                        : products * product);
    }

    @Override
    public Outcome solve(Budget budget) {
        if (solver == null) {
            found = bellman.newValues();
            solver = new BiCgStab(found.length, bellman.team(), this::multiply, this::span);
        }
        rent.start(chain.span);
        double before = chain.findResidual(solver.residual());
        factor(preconditions() ? chain.matrix(false) : null, budget);
        boolean reached = solver.solve(found, Math.min(chain.goal, before / LEAST_GAIN), iterations, budget);
        iterations *= reached ? 1 : 2;
        boolean moved = accept(solver, precondition(found), before);
        chain.afterLeap(rent.end(chain.span), moved);
        chain.justSwept = moved;
        return moved ? Outcome.DONE : Outcome.PASSED;
    }

    /** The correction is added once, so the large values are rounded only once. One that is no better is dropped. */
    private boolean accept(BiCgStab krylov, double[] correction, double before) {
        Iterate iterate = chain.iterate;
        double largest = bellman.largest(iterate.values());
        chain.inBlocks((from, to) -> BiCgStab.addScaled(correction, 1, iterate.values(), from, to));
        // Written so that NaN, which a breakdown leaves behind, fails.
        if (!(krylov.dot(correction, correction) < Double.POSITIVE_INFINITY)) {
            return false;
        }
        Change last = backup.apply(correction, iterate.spare());
        // Values that have diverged have no residual either, since the rewards vanish in their rounding.
        boolean diverged = backup.error(last.largestValue(), last.largestValue())
                > Math.max(before, 2 * backup.error(largest, largest));
        double after = backup.facts().span(last);
        if (diverged || !(after < before / 2)) {
            return false;
        }
        chain.span = after;
        System.arraycopy(correction, 0, iterate.values(), 0, correction.length);
        iterate.swap();
        return true;
    }

    private void factor(@Nullable PolicyMatrix matrix, Budget budget) {
        if (matrix == null) {
            parts = new IncompleteLu[0];
            return;
        }
        int states = bellman.states();
        if (parts.length == 0) {
            int[] ranks = Objects.requireNonNullElse(CuthillMcKee.ranks(matrix, states, budget), new int[0]);
            int[] order = new int[ranks.length];
            for (int state = 0; state < ranks.length; state++) {
                order[ranks[state]] = state;
            }
            int count = Integer.highestOneBit(Math.clamp(
                    (long) (2 * Math.sqrt(chain.cells() / CELLS_FOR_TWO_PARTS)), 1, Math.min(MOST_PARTS, states)));
            parts = new IncompleteLu[count];
            Arrays.setAll(
                    parts,
                    part -> new IncompleteLu(
                            (int) ((long) states * part / count), (int) (states * (part + 1L) / count), order, ranks));
            preconditioned = bellman.newValues();
        }
        LongAdder work = new LongAdder();
        bellman.team().run(parts.length, (part, _) -> work.add(parts[part].factor(matrix, bellman.discount())));
        budget.charge(Cost.INDEXED * work.doubleValue() + FACTORING * Math.ceil(chain.cells() + states));
    }

    private double[] precondition(double[] vector) {
        if (parts.length == 0) {
            return vector;
        }
        bellman.team().run(parts.length, (part, _) -> parts[part].solve(vector, preconditioned));
        bellman.charge(Cost.INDEXED
                * (bellman.states()
                        + Arrays.stream(parts)
                                .mapToDouble(IncompleteLu::entries)
                                .sum()));
        return preconditioned;
    }

    private void multiply(double[] vector, double[] out) {
        double[] solved = precondition(vector);
        backup.applyWithoutRewards(solved, out);
        chain.inBlocks((from, to) -> subtractFrom(solved, out, from, to));
    }

    private static void subtractFrom(double[] vector, double[] out, int from, int to) {
        for (int state = from; state < to; state++) {
            out[state] = vector[state] - out[state];
        }
    }

    /** Where no episode ends, a constant in the residual only shifts all values alike. */
    private double span(double[] residual) {
        Change range = bellman.measure(residual, residual);
        return backup.facts().canEnd()
                ? Math.max(range.highestValue(), 0) - Math.min(range.lowestValue(), 0)
                : range.highestValue() - range.lowestValue();
    }
}
