package org.bellvec.planning;

import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.backup.Sweeper;
import org.bellvec.simd.Change;
import org.bellvec.simd.Sweep;

/** One step's Bellman operator T: optimal, or under a policy. */
interface Backup {
    /** Writes T·values to {@code out}. The result is valid until the problem's next sweep. */
    Change apply(double[] values, double[] out);

    /** Bounds the rounding error of {@link #apply}, given the largest absolute value going in and coming out. */
    double error(double before, double after);

    RowFacts facts();

    /** The backup that reads or writes one slot a state. */
    final class OfSlots implements PolicyBackup {
        private final Sweeper sweeper;
        private final Operator operator;
        private final Sweep.Mode mode;
        private final int[] slots;
        private final Sweep sweep;
        private final Sweep linear;

        OfSlots(Problem problem, int step, Sweep.Mode mode, int[] slots) {
            sweeper = problem.sweeper;
            operator = problem.operator(step);
            this.mode = mode;
            this.slots = slots;
            sweep = problem.newSweep();
            linear = new Sweep(problem.discount(), 0);
        }

        @Override
        public Change apply(double[] values, double[] out) {
            sweep.aim(mode, values, out, slots);
            return sweeper.sweep(operator, sweep);
        }

        @Override
        public void applyWithoutRewards(double[] values, double[] out) {
            linear.aim(Sweep.Mode.FIXED, values, out, slots);
            sweeper.apply(operator, linear);
        }

        @Override
        public double error(double before, double after) {
            return facts().backupError(before, after);
        }

        @Override
        public RowFacts facts() {
            return operator.facts();
        }
    }

    /** The optimal backup, which leaves its greedy choices in {@code slots}. */
    static Backup optimal(Problem problem, int step, int[] slots) {
        return new OfSlots(problem, step, Sweep.Mode.OPTIMAL, slots);
    }
}
