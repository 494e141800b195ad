package org.bellvec.planning;

import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.simd.Sweep;

/** The optimal backup of one step, which leaves its greedy choices in the slots. */
final class OptimalBackup implements Backup {
    private final Problem problem;
    private final Operator operator;
    private final int[] slots;
    private final Sweep sweep;

    OptimalBackup(Problem problem, int step, int[] slots) {
        this.problem = problem;
        this.slots = slots;
        operator = problem.operator(step);
        sweep = problem.newSweep();
    }

    @Override
    public Change apply(double[] values, double[] out) {
        sweep.aim(Sweep.Mode.OPTIMAL, values, out, slots);
        problem.leftZero = problem.leftZero || problem.largest(values) != 0;
        if (!problem.leftZero) {
            sweep.startFromZero();
        }
        Elimination elimination = problem.elimination();
        if (elimination != null) {
            sweep.skipBy(elimination.before(values));
        }
        return problem.sweeper.sweep(operator, sweep);
    }

    @Override
    public RowFacts facts() {
        return operator.facts();
    }
}
