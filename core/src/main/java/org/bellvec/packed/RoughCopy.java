package org.bellvec.packed;

import org.bellvec.simd.Block;
import org.bellvec.simd.RoughRows;

/** A block's rows under a policy, as {@link RoughRows}. */
final class RoughCopy extends BlockCopy {
    final RoughRows rows;

    RoughCopy(RoughRows rows) {
        this.rows = rows;
    }

    @Override
    boolean overwrite(int offset, RowCopier copier, double reward) {
        return rows.replace(offset, copier.successors, copier.probabilities, copier.cells);
    }

    /** The columns may change, so it takes the rows before the start too. */
    @Override
    int rewrite(Block block, RowCopier copier, int[] slots, int start) {
        for (int offset = 0; offset < block.states(); offset++) {
            copier.append(block, offset, slots[block.firstState() + offset]);
            copier.first[offset + 1] = copier.cells;
        }
        rows.replaceAll(copier.first, copier.successors, copier.probabilities);
        return copier.cells;
    }

    @Override
    long bytes() {
        return rows.bytes();
    }
}
