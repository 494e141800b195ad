package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

import java.util.ArrayList;
import java.util.List;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.simd.Block;

/** Groups slices into blocks. The cuts depend on the model alone, never on the machine. */
final class BlockWriter {
    // A block's code and results fit in the first-level cache, and it is work enough to hand to a thread.
    private static final int MOST_CODE = 4096;
    private static final int MOST_STATES = 1024;
    private static final int MOST_WORK = 1 << 17;
    private static final int MOST_DATA = 1 << 15;

    private final SliceRows rows;
    private final NativeMemory memory;
    private final BlockBuffer buffer = new BlockBuffer();
    private final SliceEncoder sliceEncoder;
    private final RowEncoder rowEncoder;
    private final List<Block> blocks = new ArrayList<>();
    private boolean sliced;
    private int firstState;
    private int states;
    private long work;

    BlockWriter(SliceRows rows, int modelStates, NativeMemory memory) {
        this.rows = rows;
        this.memory = memory;
        sliceEncoder = new SliceEncoder(rows, buffer, modelStates);
        rowEncoder = new RowEncoder(rows, buffer, modelStates);
    }

    /** Consumes the slice that the rows now hold. */
    void writeSlice() {
        boolean wantsSlices = !rowEncoder.suits();
        if (wantsSlices != sliced) {
            endBlock();
            sliced = wantsSlices;
        }
        boolean mayRepeat = false;
        if (sliced) {
            // However long a record is, the next slice gets its chance to share it.
            mayRepeat = sliceEncoder.encode() || states == 0;
        } else {
            rowEncoder.encode();
        }
        states += SLICE;
        work += rows.entries;
        boolean large = buffer.codeSize >= MOST_CODE || buffer.dataSize >= MOST_DATA;
        if (states >= MOST_STATES || work >= MOST_WORK || (large && !mayRepeat)) {
            endBlock();
        }
    }

    Block[] finish() {
        endBlock();
        return blocks.toArray(Block[]::new);
    }

    private void endBlock() {
        if (states > 0) {
            blocks.add(buffer.moveTo(memory, sliced, firstState, states));
            firstState += states;
            states = 0;
            work = 0;
        }
    }
}
