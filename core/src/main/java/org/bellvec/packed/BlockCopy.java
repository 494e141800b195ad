package org.bellvec.packed;

import java.util.Arrays;
import org.bellvec.simd.Block;

/** One form of a block's rows under a policy. It rewrites single rows where it can, and else all that follow. */
abstract class BlockCopy {
    /** By offset in the block: the slots whose rows it holds. */
    int[] copied = {};
    /** Whether it has been read since the block's policy last changed. It is then likely to be wanted again. */
    boolean wanted;

    /** Brings it up to date, and returns how many cells that read from the block. */
    final int copyChanges(Block block, RowCopier copier, int[] slots) {
        copier.open(block);
        int first = block.firstState();
        int read = 0;
        int offset = 0;
        for (; offset < copied.length; offset++) {
            if (slots[first + offset] != copied[offset]) {
                copier.cells = 0;
                if (!overwrite(offset, copier, copier.append(block, offset, slots[first + offset]))) {
                    break;
                }
                read += copier.cells;
            }
        }
        if (copied.length == 0) {
            copied = new int[block.states()];
            Arrays.fill(copied, Block.NO_SLOT);
        }
        if (offset < copied.length) {
            copier.cells = 0;
            read += rewrite(block, copier, slots, offset);
        }
        System.arraycopy(slots, first, copied, 0, copied.length);
        return read;
    }

    /** Takes the copier's one row, unless that needs another place than the old one. */
    abstract boolean overwrite(int offset, RowCopier copier, double reward);

    /** Takes all rows from this one on, through the empty copier. Returns the cells that it read from the block. */
    abstract int rewrite(Block block, RowCopier copier, int[] slots, int start);

    /** Of its cells. It never shrinks. */
    abstract long bytes();
}
