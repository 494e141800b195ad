package org.bellvec.solver.operator;

import java.util.Arrays;
import org.bellvec.backup.ForwardingOperator;
import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyRows;
import org.bellvec.simd.Block;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;

/** The rows of the policy that a solve follows just now. Its methods and its action elimination share one copy of them. */
final class FollowedRows {
    /** A mapped model can be far larger than memory. */
    private static final long MOST_BYTES = 1 << 30;

    final PolicyRows rows;
    /** In the model's own numbering, which a copy does not keep. */
    final int[] slots;

    /** Whether optimal sweeps should bring it up to date, while each block is still in cache. */
    boolean eager;

    /** By block: how many slots have changed since they were last counted. */
    final int[] changes;

    FollowedRows(Bellman bellman) {
        rows = bellman.operator(0).underPolicy(Math.min(bellman.spareHeap(), MOST_BYTES));
        slots = bellman.newSlots();
        changes = new int[rows.operator().blocks()];
        Arrays.fill(slots, Block.NO_SLOT);
    }

    /** Different blocks can follow at the same time. */
    void follow(int block, int[] wanted) {
        int from = rows.operator().firstState(block);
        int to = rows.operator().firstState(block + 1);
        if (!Arrays.equals(slots, from, to, wanted, from, to)) {
            int changed = 0;
            for (int state = from; state < to; state++) {
                if (slots[state] != wanted[state]) {
                    changed++;
                    slots[state] = wanted[state];
                    rows.take(block, state, wanted[state]);
                }
            }
            rows.settle(block);
            changes[block] += changed;
        }
    }

    /** How many slots have changed since the last call. */
    int takeChanges() {
        int all = Arrays.stream(changes).sum();
        Arrays.fill(changes, 0);
        return all;
    }

    /** The same operator, whose optimal sweeps are followed block by block. */
    Operator following(Operator operator) {
        return new ForwardingOperator(operator) {
            @Override
            public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
                super.backUp(block, sweep, kernels, scratch);
                follow(block, sweep.slots());
            }
        };
    }
}
