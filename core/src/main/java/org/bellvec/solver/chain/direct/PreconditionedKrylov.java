package org.bellvec.solver.chain.direct;

import org.bellvec.numeric.Precision;
import org.bellvec.runtime.Cost;
import org.bellvec.simd.Block;
import org.bellvec.solver.chain.BiCgStab;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;

/** Solves by corrections in doubles, each by {@link BiCgStab} with an elimination as its preconditioner: an incomplete one, if need be. */
public final class PreconditionedKrylov implements ChainSolver {
    private final Equations equations;
    private final boolean patient;

    /** Where states mix well, a solve needs no patience. */
    public PreconditionedKrylov(Equations equations, boolean patient) {
        this.equations = equations;
        this.patient = patient;
    }

    /** The most for one correction. */
    static long iterations(boolean patient) {
        return patient ? 5000 : 100;
    }

    /** If a correction gains 30 bits, in about as many iterations as a lattice of these states has on a side. */
    @Override
    public double cost() {
        double iterations = Math.min(
                (double) iterations(patient), Math.sqrt(equations.chain().states()));
        return Math.ceil(equations.precision.bits() / 30.0) * correctionWork(iterations);
    }

    /** If each correction takes all its iterations, and gains only a few bits. */
    public double mostWork() {
        return (4 + equations.precision.bits() / 4.0) * correctionWork((double) iterations(patient));
    }

    private double correctionWork(double iterations) {
        Chain chain = equations.chain();
        double product = Cost.INDEXED * (chain.edges() + equations.preconditionerEntries());
        return equations.precision.cost() * chain.edges()
                + iterations * (2 * product + BiCgStab.COST * Block.padded(chain.states() + 1));
    }

    @Override
    public Outcome solve(Budget budget) {
        StateElimination preconditioner = equations.factors(Precision.DOUBLE);
        if (preconditioner != null && equations.refine(preconditioner, patient, budget)) {
            return Outcome.DONE;
        }
        // What patience cannot do in doubles needs more digits, and not another solver.
        return patient && equations.precision.isDouble() ? Outcome.HOPELESS : Outcome.FAILED;
    }
}
