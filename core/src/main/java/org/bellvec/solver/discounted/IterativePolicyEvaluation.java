package org.bellvec.solver.discounted;

import org.bellvec.solver.chain.ChainSolvers;
import org.bellvec.solver.chain.iterative.SweptChain;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;

/** Value iteration under one policy, with the {@link ChainSolvers} between two proofs (Sutton and Barto 2018, section 4.1). */
public final class IterativePolicyEvaluation extends ValueIteration {
    private static final int SWEEPS_BETWEEN_PROOFS = 32;

    private final SweptChain chain;

    public IterativePolicyEvaluation(Bellman bellman, Iterate iterate, Tolerance tolerance, PolicyBackup policy) {
        super(bellman, iterate, tolerance, policy);
        chain = new SweptChain(bellman, policy);
    }

    @Override
    public String name() {
        return "iterative policy evaluation";
    }

    @Override
    public void accelerate() {
        double target = bound().targetSpan(tolerance);
        chain.evaluate(iterate, bound().span(), target, target, SWEEPS_BETWEEN_PROOFS);
    }
}
