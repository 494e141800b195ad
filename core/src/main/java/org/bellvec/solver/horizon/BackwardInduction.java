package org.bellvec.solver.horizon;

import java.util.function.IntConsumer;
import org.bellvec.runtime.Interrupted;
import org.bellvec.solver.bound.BackwardPass;
import org.bellvec.solver.driver.Checkpoints;
import org.bellvec.solver.driver.Iteration;
import org.bellvec.solver.driver.Proof;

/** Backward induction (Bellman 1957): one backup for each step of a horizon, from the last to the first. */
public final class BackwardInduction implements Iteration {
    private final BackwardPass pass;
    private final int horizon;
    private final IntConsumer backUp;
    private final Checkpoints checkpoints;

    /** It calls {@code backUp} with each step in turn, which moves the pass back to that step. */
    public BackwardInduction(BackwardPass pass, int horizon, IntConsumer backUp, Checkpoints checkpoints) {
        this.pass = pass;
        this.horizon = horizon;
        this.backUp = backUp;
        this.checkpoints = checkpoints;
    }

    @Override
    public String name() {
        return "backward induction";
    }

    @Override
    public Proof step() {
        checkpoints.offer(pass.values(pass.step()), pass.step(), pass.error());
        try {
            backUp.accept(pass.step() - 1);
        } catch (Interrupted _) {
            return Proof.NOTHING_YET;
        }
        return pass.step() > 0 ? Proof.NOTHING_YET : new Proof(pass.errorBound(), pass.magnitude(), true);
    }

    @Override
    public double fractionDone() {
        return 1 - (double) pass.step() / horizon;
    }
}
