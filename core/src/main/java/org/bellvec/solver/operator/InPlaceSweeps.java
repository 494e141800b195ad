package org.bellvec.solver.operator;

import java.util.Arrays;
import org.bellvec.backup.Operator;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Sweep;

/**
 * Sweeps that use each updated value at once, 8 or 32 states at a time.
 *
 * <p>A large model is cut into parts by its size alone. A part sees its own new values and the others' old ones, in a
 * private copy, so no thread reads what another writes.
 */
public final class InPlaceSweeps {
    private static final long WORK_PER_PART = 1 << 20;
    private static final int MOST_PARTS = 8;

    private final Bellman bellman;
    private final Operator operator;
    private final int parts;
    private final int[] slots;
    private final double[][] copies;
    private final Sweep[] sweeps;
    private final boolean[] copyIsCurrent;
    private final Team.Task sweepPart = this::sweepPart;
    private double[] before = {};
    private double[] after = {};

    public InPlaceSweeps(Bellman bellman) {
        this.bellman = bellman;
        operator = bellman.operator(0);
        parts = Math.clamp(operator.work() / WORK_PER_PART, 1, Math.min(MOST_PARTS, operator.blocks()));
        slots = bellman.newSlots();
        int workers = bellman.team().workers();
        bellman.requireVectors(3 + workers);
        copies = new double[workers][0];
        sweeps = new Sweep[workers];
        Arrays.setAll(sweeps, _ -> bellman.newSweep());
        copyIsCurrent = new boolean[workers];
    }

    /** Goes down the states, and then up. */
    public void run(Iterate iterate) {
        before = iterate.values();
        after = iterate.spare();
        Arrays.fill(copyIsCurrent, false);
        bellman.team().run(parts, sweepPart);
        bellman.countSweeps(1, 2 * bellman.sweepWork());
        iterate.swap();
    }

    private void sweepPart(int part, int worker) {
        if (copies[worker].length == 0) {
            copies[worker] = bellman.newValues();
        }
        double[] copy = copies[worker];
        if (!copyIsCurrent[worker]) {
            System.arraycopy(before, 0, copy, 0, copy.length);
            copyIsCurrent[worker] = true;
        }
        int from = (int) ((long) operator.blocks() * part / parts);
        int to = (int) ((long) operator.blocks() * (part + 1) / parts);
        Sweep sweep = sweeps[worker];
        sweep.aim(Sweep.Mode.IN_PLACE_DESCENDING, copy, after, slots);
        bellman.sweeper().prepare(operator, sweep);
        for (int block = to - 1; block >= from; block--) {
            bellman.sweeper().backUp(operator, block, sweep, worker);
        }
        sweep.aim(Sweep.Mode.IN_PLACE_ASCENDING, copy, after, slots);
        bellman.sweeper().prepare(operator, sweep);
        for (int block = from; block < to; block++) {
            bellman.sweeper().backUp(operator, block, sweep, worker);
        }
        int first = operator.firstState(from);
        System.arraycopy(before, first, copy, first, operator.firstState(to) - first);
    }
}
