package org.bellvec.packed;

import org.bellvec.runtime.Patience;
import org.bellvec.runtime.RandomStream;
import org.bellvec.simd.Block;

/** The sum of a hash of each row. It covers what a backup reads, and files and checkpoints store it. */
final class Fingerprint {
    /** A row's hash is one chain of slow steps, so this many rows are hashed side by side. */
    private static final int CHAINS = 4;

    private Fingerprint() {}

    static long of(SliceRows rows) {
        long sum = 0;
        int row = 0;
        for (; row + CHAINS <= rows.rows; row += CHAINS) {
            sum += ofFour(rows, row);
        }
        for (; row < rows.rows; row++) {
            sum += ofRow(rows, row, rows.rewards[row]);
        }
        return sum;
    }

    /** The same from packed blocks. */
    static long of(Stage stage) {
        ActionSets sets = stage.actionSets();
        SliceRows rows = new SliceRows();
        OutcomeSink append = (next, probability, _, _) -> {
            rows.reserve(1);
            rows.successors[rows.entries] = next;
            rows.probabilities[rows.entries++] = probability;
        };
        Patience patience = new Patience();
        long sum = 0;
        for (int state = sets.from(); state < sets.to(); state++) {
            Block block = stage.block(stage.blockOf(state)).block();
            rows.startAt(state);
            for (int slot = 0; slot < sets.count(state); slot++) {
                BlockReader.visit(block, state, slot, append);
                rows.sortOpenRow();
                rows.endRow(sets.action(state, slot), BlockReader.reward(block, state, slot));
            }
            sum += of(rows);
            patience.spend(rows.entries);
        }
        return sum;
    }

    static long ofRow(SliceRows rows, int row, double reward) {
        return finish(rows, row, 0, seed(rows, row, reward));
    }

    private static long ofFour(SliceRows rows, int row) {
        int[] first = rows.firstEntry;
        int shared = Math.min(
                Math.min(rows.length(row), rows.length(row + 1)), Math.min(rows.length(row + 2), rows.length(row + 3)));
        long a = seed(rows, row);
        long b = seed(rows, row + 1);
        long c = seed(rows, row + 2);
        long d = seed(rows, row + 3);
        for (int i = 0; i < shared; i++) {
            a = step(rows, a, first[row] + i);
            b = step(rows, b, first[row + 1] + i);
            c = step(rows, c, first[row + 2] + i);
            d = step(rows, d, first[row + 3] + i);
        }
        return finish(rows, row, shared, a)
                + finish(rows, row + 1, shared, b)
                + finish(rows, row + 2, shared, c)
                + finish(rows, row + 3, shared, d);
    }

    private static long seed(SliceRows rows, int row) {
        return seed(rows, row, rows.rewards[row]);
    }

    private static long seed(SliceRows rows, int row, double reward) {
        return RandomStream.key(
                ((long) rows.states[row] << Integer.SIZE) | rows.actions[row], Double.doubleToRawLongBits(reward));
    }

    private static long finish(SliceRows rows, int row, int done, long soFar) {
        long hash = soFar;
        for (int entry = rows.firstEntry[row] + done; entry < rows.firstEntry[row + 1]; entry++) {
            hash = step(rows, hash, entry);
        }
        return hash;
    }

    private static long step(SliceRows rows, long hash, int entry) {
        return RandomStream.key(hash + rows.successors[entry], Double.doubleToRawLongBits(rows.probabilities[entry]));
    }
}
