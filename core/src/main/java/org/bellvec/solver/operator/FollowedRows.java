package org.bellvec.solver.operator;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.bellvec.backup.PolicyRows;
import org.bellvec.simd.Block;

/** The rows of the policy that a solve follows just now. Its methods and its action elimination share one copy of them. */
final class FollowedRows {
    /** A mapped model can be far larger than memory. */
    private static final long MOST_BYTES = 1 << 30;

    final PolicyRows rows;
    /** In the model's own numbering, which a copy does not keep. */
    final int[] slots;

    private final AtomicInteger changes = new AtomicInteger();

    FollowedRows(Bellman bellman) {
        rows = bellman.operator(0).underPolicy(Math.min(bellman.spareHeap(), MOST_BYTES));
        slots = bellman.newSlots();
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
            changes.addAndGet(changed);
        }
    }

    /** How many slots have changed since the last call. */
    int takeChanges() {
        return changes.getAndSet(0);
    }
}
