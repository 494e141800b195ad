package org.bellvec.structured.sweep;

import java.util.Arrays;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.Block;
import org.bellvec.simd.Fma;
import org.bellvec.simd.Sweep;
import org.bellvec.structured.batch.Batch;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Index;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.expectation.Structure;

/**
 * Each state's reward and post-decision state under the slot that it last followed. Sweeps under a policy then call no formula
 * until the policy changes. Different ranges of states can be used at the same time.
 */
final class PolicyCache {
    private static final int UNKNOWN = -2;

    /** One thread's working memory. */
    static final class Worker {
        private final Batch batch;
        private final double[] rewards = new double[Columns.ROWS];
        private final double[] scratch = new double[Columns.ROWS];

        Worker(Pairs pairs) {
            batch = new Batch(pairs, Columns.ROWS);
        }
    }

    private final Structure structure;
    private final int corners;
    private final int[] slots;
    private final double[] rewards;
    private final int[] entries;
    private final double[] weights;
    private int step = -1;

    /** Whether any state has been without a slot. Only the thread of that state's block must see it at once. */
    private volatile boolean hasIdle;

    /** A pair is split among at most this many post-decision states. */
    PolicyCache(Structure structure, int corners) {
        this.structure = structure;
        this.corners = corners;
        int states = structure.pairs().states.size();
        Memory.grownCapacity("A policy's rows", (long) states * corners, Double.BYTES);
        slots = new int[states];
        rewards = new double[states];
        entries = new int[states * corners];
        weights = new double[corners == 1 ? 0 : entries.length];
    }

    /** Before the blocks of a sweep. */
    void moveTo(int newStep) {
        if (step != newStep) {
            step = newStep;
            Arrays.fill(slots, UNKNOWN);
        }
    }

    void backUp(int from, int to, Sweep sweep, double[] expectations, Worker worker) {
        if (!Arrays.equals(slots, from, to, sweep.slots(), from, to)) {
            follow(from, to, sweep.slots(), worker);
        }
        if (corners == 1 && !hasIdle) {
            backUpPlain(from, to, sweep.rewardScale(), sweep.discount(), expectations, sweep.out());
        } else {
            backUpAny(from, to, sweep.rewardScale(), sweep.discount(), expectations, sweep.out());
        }
    }

    private void backUpPlain(int from, int to, double scale, double discount, double[] expectations, double[] out) {
        for (int state = from; state < to; state++) {
            out[state] = Fma.of(discount, expectations[entries[state]], scale * rewards[state]);
        }
    }

    private void backUpAny(int from, int to, double scale, double discount, double[] expectations, double[] out) {
        for (int state = from; state < to; state++) {
            double future = corners == 1 ? expectations[entries[state]] : interpolate(state, expectations);
            out[state] = slots[state] == Block.NO_SLOT ? 0 : Fma.of(discount, future, scale * rewards[state]);
        }
    }

    private double interpolate(int state, double[] expectations) {
        double sum = 0;
        for (int corner = state * corners; corner < (state + 1) * corners; corner++) {
            sum = Fma.of(weights[corner], expectations[entries[corner]], sum);
        }
        return sum;
    }

    private void follow(int from, int to, int[] wanted, Worker worker) {
        worker.batch.step = step;
        for (int state = from; state < to; ) {
            state = fillWithChanges(state, to, wanted, worker.batch);
            if (worker.batch.size() > 0) {
                flush(worker);
            }
        }
    }

    /** Returns the state at which the batch was full. */
    private int fillWithChanges(int from, int to, int[] wanted, Batch batch) {
        int state = from;
        for (; state < to && !batch.rows.isFull(); state++) {
            if (wanted[state] == Block.NO_SLOT) {
                hasIdle = true;
            } else if (slots[state] != wanted[state]) {
                batch.add(state, structure.allowed().action(step, state, wanted[state]));
            }
            slots[state] = wanted[state];
        }
        return state;
    }

    private void flush(Worker worker) {
        Batch batch = worker.batch;
        Index index = structure.expectation().index;
        structure.rewards().evaluate(batch, worker.rewards, worker.scratch);
        batch.findOffsets(index);
        storeRows(batch, index, batch.rows.states(), worker.rewards);
        batch.clear();
    }

    private void storeRows(Batch batch, Index index, int[] states, double[] paid) {
        for (int row = 0, size = batch.size(); row < size; row++) {
            int state = states[row];
            rewards[state] = paid[row];
            if (corners == 1) {
                entries[state] = batch.offset(row);
            } else {
                int used = batch.corners(index, row, entries, weights, state * corners);
                Arrays.fill(weights, state * corners + used, (state + 1) * corners, 0);
            }
        }
    }
}
