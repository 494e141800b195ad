package org.bellvec.planning;

import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;

/** One step's Bellman operator T: optimal, or under a policy. */
interface Backup {
    /** Writes T·values to {@code out}. The result is valid until the problem's next sweep. */
    Change apply(double[] values, double[] out);

    /** Bounds the rounding error of {@link #apply}, given the largest absolute value going in and coming out. */
    default double error(double before, double after) {
        return facts().backupError(before, after);
    }

    RowFacts facts();

    /** The optimal backup, which leaves its greedy choices in {@code slots}. */
    static Backup optimal(Problem problem, int step, int[] slots) {
        return new OptimalBackup(problem, step, slots);
    }
}
