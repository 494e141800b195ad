package org.bellvec.solver.chain.direct;

import org.bellvec.runtime.Cost;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.chain.krylov.BiCgStab;
import org.bellvec.solver.chain.krylov.PreconditionedBiCgStab;
import org.bellvec.solver.driver.Budget;

/** Solves by corrections in doubles, each by the factors of an elimination if its fill has been found, and else by BiCGStab. */
public final class PreconditionedKrylov implements ChainSolver {
    /** What one correction can be expected to gain. */
    static final double REDUCTION = 1e-7;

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

    /** If a correction gains 23 bits, in about as many iterations as a lattice of these states has on a side. */
    @Override
    public double cost() {
        double iterations = Math.min(
                (double) iterations(patient), Math.sqrt(equations.chain().states()));
        return Math.ceil(equations.precision.bits() / 23.0) * correctionWork(iterations);
    }

    /** If each correction takes all its iterations, and gains only a few bits. */
    public double mostWork() {
        return (4 + equations.precision.bits() / 4.0) * correctionWork((double) iterations(patient));
    }

    private double correctionWork(double iterations) {
        Chain chain = equations.chain();
        double product = Cost.INDEXED * (chain.edges() + 2.0 * chain.states());
        return (equations.precision.cost() + 5 * PreconditionedBiCgStab.FACTORING) * chain.edges()
                + iterations * (2 * product + BiCgStab.COST * chain.states());
    }

    @Override
    public Outcome solve(Budget budget) {
        if (equations.refine(patient, budget)) {
            return Outcome.DONE;
        }
        // What patience cannot do in doubles needs more digits, and not another solver.
        return patient && equations.precision.isDouble() ? Outcome.HOPELESS : Outcome.FAILED;
    }
}
