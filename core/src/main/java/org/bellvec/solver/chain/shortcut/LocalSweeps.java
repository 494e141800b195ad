package org.bellvec.solver.chain.shortcut;

import java.util.BitSet;
import org.bellvec.backup.Operator;
import org.bellvec.packed.Stage;
import org.bellvec.simd.Sweep;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;

/**
 * Asynchronous value iteration (Bertsekas 1982) on the few blocks where the policy is still changing. A threshold moves by one state
 * a sweep, and this moves it all the way for less than the price of one. It proves nothing.
 */
public final class LocalSweeps implements ChainSolver {
    /** Of the blocks, at most one in this many. */
    private static final int RARITY = 32;

    private final SlowModel model;
    private final Bellman bellman;

    public LocalSweeps(SlowModel model) {
        this.model = model;
        bellman = model.bellman;
    }

    @Override
    public double cost() {
        return model.symptoms().evaluated() && bellman.operator(0) instanceof Stage
                ? model.sweeps(1)
                : Double.POSITIVE_INFINITY;
    }

    /** Passes if too many blocks have changed. */
    @Override
    public Outcome solve(Budget budget) {

        int[] greedy = model.policy.greedy();
        Operator operator = bellman.operator(0);
        BitSet active = new BitSet();
        for (int block = 0; block < operator.blocks(); block++) {
            if (model.policy.hasChanged(block)) {
                active.set(Math.max(0, block - 1), Math.min(operator.blocks(), block + 2));
            }
        }
        if (active.isEmpty() || RARITY * active.cardinality() > operator.blocks()) {
            return Outcome.PASSED;
        }
        // A sweep would add this to every other state, and they stand still. An improvement only adds to the change, so
        // it is the lowest.
        double drift =
                model.canEnd() ? 0 : (model.bound().shift() - model.bound().radius()) * (1 - bellman.discount());
        double change = model.targetSpan() / 2;
        double[] values = model.iterate.values();
        double[] out = model.iterate.spare();
        Sweep sweep = bellman.newSweep();
        sweep.aim(Sweep.Mode.OPTIMAL, values, out, greedy);
        boolean moved = true;
        for (int work = 0; moved && work < operator.blocks() && !budget.isSpent(); work += active.cardinality()) {
            budget.charge(Math.ceil(model.sweeps((double) active.cardinality() / operator.blocks())));
            moved = false;
            for (int block = active.nextSetBit(0); block >= 0; block = active.nextSetBit(block + 1)) {
                bellman.sweeper().backUp(operator, block, sweep, 0);
                int to = Math.min(bellman.states(), operator.firstState(block + 1));
                for (int state = operator.firstState(block); state < to; state++) {
                    moved |= Math.abs(out[state] - drift - values[state]) > change;
                    values[state] = out[state] - drift;
                }
            }
        }
        return Outcome.DONE;
    }
}
