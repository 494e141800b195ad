package org.bellvec.solver.chain.iterative;

import org.bellvec.simd.Block;
import org.bellvec.simd.Change;
import org.bellvec.solver.chain.BiCgStab;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/**
 * Solves (I − γP)·v = r by {@link BiCgStab}. It can replace millions of sweeps when γ is near 1, but on chains and grids it gains nothing. So
 * each failure doubles its length, and with that its cost.
 */
public final class KrylovSolve implements ChainSolver {
    /** An unfinished solve is kept if it has cut the span of the residual to this share. */
    private static final double WORTH_KEEPING = 0.1;

    private final SweptChain chain;
    private final Bellman bellman;
    private final PolicyBackup backup;
    private @Nullable BiCgStab solver;
    private long iterations = 8;

    /** The chain's sweeps at the latest attempt, or −∞ if that succeeded. */
    private double failedAt;

    public KrylovSolve(SweptChain chain) {
        this.chain = chain;
        bellman = chain.bellman;
        backup = chain.backup;
    }

    /** What sweeps have spent since then, or since the start. */
    public double workSinceFailure() {
        return chain.sweeps((double) chain.allSweeps() - failedAt);
    }

    @Override
    public double cost() {
        boolean fits = (long) BiCgStab.VECTORS * Double.BYTES * bellman.states() <= bellman.spareBytes();
        double iteration = chain.sweeps(2) + BiCgStab.COST * Block.padded(bellman.states());
        return fits ? chain.sweeps(2) + (double) iterations * iteration : Double.POSITIVE_INFINITY;
    }

    @Override
    public Outcome solve(Budget budget) {
        boolean solved = attempt(chain.iterate, chain.target, budget);
        iterations *= solved ? 1 : 2;
        failedAt = solved ? Double.NEGATIVE_INFINITY : (double) chain.allSweeps();
        chain.forgetPace();
        return Outcome.PASSED;
    }

    /** Returns whether the target was reached. A result that is no better is dropped. */
    private boolean attempt(Iterate iterate, double targetSpan, Budget budget) {
        double[] guess = iterate.spare();
        if (solver == null) {
            solver = new BiCgStab(guess.length, this::multiply, bellman::largest);
        }
        double[] residual = solver.residual();
        Change first = backup.apply(iterate.values(), residual);
        double firstSpan = backup.facts().span(first);
        double firstNoise = backup.error(first.largestValue(), first.largestValue());
        BiCgStab.addScaled(residual, -1, iterate.values());
        // The correction is built on its own and added once, so the large values are rounded only once.
        boolean reached = solver.solve(guess, targetSpan / 2, iterations, budget);
        BiCgStab.addScaled(guess, 1, iterate.values());
        // Written so that NaN, which a breakdown leaves behind, fails.
        if (!(BiCgStab.dot(guess, guess) < Double.POSITIVE_INFINITY)) {
            return false;
        }
        Change last = backup.apply(guess, residual);
        // Values that have diverged have no residual either, since the rewards vanish in their rounding.
        boolean diverged = backup.error(last.largestValue(), last.largestValue()) > Math.max(firstSpan, 2 * firstNoise);
        if (diverged || backup.facts().span(last) > WORTH_KEEPING * firstSpan) {
            return false;
        }
        iterate.swap();
        chain.span = backup.facts().span(last);
        return reached;
    }

    private void multiply(double[] vector, double[] out) {
        backup.applyWithoutRewards(vector, out);
        for (int state = 0; state < out.length; state++) {
            out[state] = vector[state] - out[state];
        }
    }
}
