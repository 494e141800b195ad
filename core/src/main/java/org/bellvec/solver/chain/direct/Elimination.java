package org.bellvec.solver.chain.direct;

import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;

/** Solves by {@link StateElimination}, once a symbolic pass has shown that its fill is within the budget. */
public final class Elimination implements ChainSolver {
    /** Up to this many multiply-adds an edge, eliminating in more digits is faster than refining. */
    private static final long THIN_FILL_PER_EDGE = 16;

    private final Equations equations;
    private final boolean inAnyPrecision;

    /** Unless it works in any precision, it leaves much fill in more digits to a {@link PreconditionedKrylov} solve. */
    public Elimination(Equations equations, boolean inAnyPrecision) {
        this.equations = equations;
        this.inAnyPrecision = inAnyPrecision;
    }

    static long thinFill(Chain chain) {
        return THIN_FILL_PER_EDGE * Math.max(chain.edges(), Equations.LEAST_EDGES / 10);
    }

    @Override
    public double cost() {
        return equations.price(equations.leastFill());
    }

    @Override
    public Outcome solve(Budget budget) {
        FillPattern pattern = equations.completePattern(budget);
        if (pattern == null) {
            return Outcome.FAILED;
        }
        boolean pays =
                inAnyPrecision || equations.precision.isDouble() || pattern.work() <= thinFill(equations.chain());
        if (!pays || !equations.fitsInMemory(pattern)) {
            return Outcome.PASSED;
        }
        StateElimination factors = equations.factors(equations.precision);
        if (factors == null) {
            return Outcome.HOPELESS;
        }
        equations.substitute(factors);
        return Outcome.DONE;
    }
}
