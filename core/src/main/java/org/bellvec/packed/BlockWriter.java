package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

/** Groups slices into blocks. The cuts depend on the model alone, never on the machine. */
final class BlockWriter {
    // A block's code and results fit in the first-level cache, and it is work enough to hand to a thread.
    private static final int MOST_CODE = 4096;

    private static final int MOST_WORK = 1 << 17;
    private static final int MOST_DATA = 1 << 15;

    private final SliceRows rows;
    private final SliceOutcomes outcomes;
    private final BlockSink sink;
    private final OutcomeTable table = new OutcomeTable();
    private final BlockBuffer buffer = new BlockBuffer();
    private final SliceEncoder sliceEncoder;
    private final RowEncoder rowEncoder;

    private boolean sliced;
    private int firstState;
    private int states;
    private long work;

    BlockWriter(SliceRows rows, SliceOutcomes outcomes, Extent extent, BlockSink sink) {
        this.rows = rows;
        this.outcomes = outcomes;
        this.sink = sink;
        firstState = extent.from();
        sliceEncoder = new SliceEncoder(rows, buffer, extent.targets());
        rowEncoder = new RowEncoder(rows, buffer, extent.targets());
    }

    /** Consumes the slice that the rows now hold. */
    void writeSlice() {
        boolean wantsSlices = !rowEncoder.suits();
        if (wantsSlices != sliced) {
            endBlock();
            sliced = wantsSlices;
        }
        table.append(rows, outcomes);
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
        if ((firstState + states) % Extent.CUT == 0 || work >= MOST_WORK || (large && !mayRepeat)) {
            endBlock();
        }
    }

    void endBlock() {
        if (states > 0) {
            sink.accept(new StoredBlock(buffer.moveTo(sink::allocate, sliced, firstState, states), table.moveTo(sink)));
            firstState += states;
            states = 0;
            work = 0;
        }
    }
}
