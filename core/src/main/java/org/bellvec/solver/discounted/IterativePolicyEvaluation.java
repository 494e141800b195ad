package org.bellvec.solver.discounted;

import org.bellvec.solver.chain.KrylovSchedule;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;

/** Value iteration under one policy, with a Krylov solve where the sweeps are slow (Sutton and Barto 2018, section 4.1). */
public final class IterativePolicyEvaluation extends ValueIteration {
    private final KrylovSchedule krylov;

    public IterativePolicyEvaluation(Bellman bellman, Iterate iterate, Tolerance tolerance, PolicyBackup policy) {
        super(bellman, iterate, tolerance, policy);
        krylov = new KrylovSchedule(bellman, policy);
    }

    @Override
    public void accelerate() {
        krylov.afterSweep(iterate, bound().span(), bound().targetSpan(tolerance));
    }
}
