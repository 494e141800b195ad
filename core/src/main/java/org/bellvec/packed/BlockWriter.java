package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

import org.bellvec.simd.BlockSuccessors;

/** Groups slices into blocks. The cuts depend on the model alone, never on the machine. */
final class BlockWriter {
    // A block's code and results fit in the second-level cache, and it is work enough to hand to a thread.
    private static final int MOST_CODE = 1 << 14;

    static final int MOST_WORK = 1 << 17;
    private static final int MOST_DATA = 1 << 15;

    private static final double LEANING = 1.5;

    private final BlockSink sink;
    private final OutcomeTable table = new OutcomeTable();
    private final BlockBuffer buffer;
    private final SliceEncoder sliceEncoder;
    private final RowEncoder rowEncoder;

    private final boolean narrow;

    private boolean sliced;
    private int firstState;
    private int states;
    private long work;

    BlockWriter(BlockBuffer buffer, Extent extent, BlockSink sink) {
        this.buffer = buffer;
        this.sink = sink;
        firstState = extent.from();
        narrow = sink.keepsBlocks() && BlockSuccessors.narrowingPays(extent.targets());
        sliceEncoder = new SliceEncoder(buffer, extent.targets());
        rowEncoder = new RowEncoder(buffer, extent.targets());
    }

    /** Consumes the slice. */
    void writeSlice(SliceRows rows) {
        boolean wantsSlices = !rowEncoder.suits(rows, states == 0 ? 1 : sliced ? 1 / LEANING : LEANING);
        if (wantsSlices != sliced) {
            endBlock();
            sliced = wantsSlices;
        }
        table.append(rows);
        boolean mayRepeat = false;
        if (sliced) {
            // However long a record is, the next slice gets its chance to share it.
            mayRepeat = sliceEncoder.encode(rows) || states == 0;
        } else {
            rowEncoder.encode(rows);
        }
        states += SLICE;
        work += rows.entries;
        boolean large = buffer.codeSize >= MOST_CODE || buffer.dataSize >= MOST_DATA;
        if ((firstState + states) % Extent.CUT == 0 || work >= MOST_WORK || (large && !mayRepeat)) {
            endBlock();
        }
    }

    void endBlock() {
        if (states > 0) {
            sink.accept(new StoredBlock(
                    buffer.moveTo(sink::allocate, sliced, narrow, firstState, states), table.moveTo(sink)));
            firstState += states;
            states = 0;
            work = 0;
        }
    }
}
