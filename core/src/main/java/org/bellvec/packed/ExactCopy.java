package org.bellvec.packed;

import java.util.Arrays;
import org.bellvec.simd.Block;
import org.bellvec.simd.CompressedRows;

/** A block's rows under a policy, as {@link CompressedRows}. */
final class ExactCopy extends BlockCopy {
    CompressedRows rows = new CompressedRows(0, 0);

    @Override
    boolean overwrite(int offset, RowCopier copier, double reward) {
        if (copier.cells != rows.first[offset + 1] - rows.first[offset]) {
            return false;
        }
        store(copier, rows.first[offset]);
        rows.rewards[offset] = reward;
        return true;
    }

    @Override
    int rewrite(Block block, RowCopier copier, int[] slots, int start) {
        if (rows.rewards.length == 0) {
            rows = new CompressedRows(block.firstState(), block.states());
        }
        int base = rows.first[start];
        int kept = 0;
        for (int offset = start, state = rows.firstState + start; offset < copied.length; offset++, state++) {
            if (slots[state] == copied[offset]) {
                copier.append(rows, rows.first[offset], rows.first[offset + 1]);
                kept += rows.first[offset + 1] - rows.first[offset];
            } else {
                rows.rewards[offset] = copier.append(block, offset, slots[state]);
            }
            copier.first[offset + 1] = base + copier.cells;
        }
        int cells = base + copier.cells;
        if (cells > rows.successors.length) {
            rows.successors = Arrays.copyOf(rows.successors, cells + cells / 32);
            rows.probabilities = Arrays.copyOf(rows.probabilities, rows.successors.length);
        }
        System.arraycopy(copier.first, start + 1, rows.first, start + 1, copied.length - start);
        store(copier, base);
        return copier.cells - kept;
    }

    private void store(RowCopier copier, int at) {
        System.arraycopy(copier.successors, 0, rows.successors, at, copier.cells);
        System.arraycopy(copier.probabilities, 0, rows.probabilities, at, copier.cells);
    }

    @Override
    long bytes() {
        return (long) (Integer.BYTES + Double.BYTES) * rows.successors.length;
    }
}
