package org.bellvec.packed;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.bellvec.packed.BlockReader.code;
import static org.bellvec.packed.BlockReader.data;
import static org.bellvec.simd.Block.SLICE;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bellvec.backup.ForwardingOperator;
import org.bellvec.backup.Layout;
import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyRows;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.simd.Block;
import org.bellvec.simd.BlockSuccessors;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.QuantizedRows;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.SliceLayout;
import org.bellvec.simd.Sweep;
import org.jspecify.annotations.Nullable;

/**
 * A stage's gathered blocks, copied with one group a slice. Each slice has room for its longest row, so a state that
 * changes its action overwrites its own lane. Other blocks already read only what a policy takes, and are shared. Its user closes it, which keeps both memories reachable until then. */
final class PolicyBlocks extends ForwardingOperator implements PolicyRows {
    private static final int RECORD_INTS = 2 + SliceLayout.HEADER_INTS;

    private final Block[] originals;
    private final int[][] widths;
    private final Block[] blocks;
    private final @Nullable QuantizedRows[] quantized;
    private final int targets;
    private final NativeMemory memory = new NativeMemory(new MemoryBudget(Long.MAX_VALUE));
    private final int[] slots;
    private boolean quantizes;

    private PolicyBlocks(Stage stage, Block[] originals, int[][] widths) {
        super(stage);
        targets = stage.firstState(originals.length);
        quantized = new QuantizedRows[originals.length];

        this.originals = originals;
        this.widths = widths;
        blocks = originals.clone();
        slots = new int[stage.firstState(blocks.length)];
        Arrays.fill(slots, Block.NO_SLOT);
    }

    static Optional<PolicyRows> of(Stage stage, long budget) {
        // The mean row tells a hopeless case without reading the blocks, which may be on disk.
        StageFacts facts = stage.stageFacts();
        double meanRow =
                stage.layout().gatherShare() * (double) facts.transitions() / (double) Math.max(1, facts.pairs());
        if (stage.layout().gatherShare() < 0.5
                || 12 * meanRow * stage.actionSets().to() > 2.0 * (double) budget) {
            return Optional.empty();
        }
        Block[] blocks = IntStream.range(0, stage.blocks())
                .mapToObj(i -> stage.block(i).block())
                .toArray(Block[]::new);
        int[][] widths = new int[blocks.length][];
        long bytes = 0;
        for (int block = 0; block < blocks.length; block++) {
            widths[block] = widthsIfWorthCopying(blocks[block]);
            for (int width : widths[block]) {
                bytes += SLICE * (12L * width + 24);
            }
        }
        return bytes == 0 || bytes > budget ? Optional.empty() : Optional.of(new PolicyBlocks(stage, blocks, widths));
    }

    /** The longest row of each slice; none unless the copy would be clearly smaller than the block's gathered cells. */
    private static int[] widthsIfWorthCopying(Block block) {
        int[] widths = new int[block.sliced() ? block.states() / SLICE : 0];
        long cells = 0;
        for (int slice = 0; slice < widths.length; slice++) {
            int record = code(block, block.tableAt() + slice * SliceLayout.ENTRY_INTS + SliceLayout.ENTRY_RECORD);
            for (int group = 0; group < code(block, record + SliceLayout.GROUPS); group++) {
                int header = SliceLayout.headerAt(record, group);
                int gathered =
                        (code(block, header + SliceLayout.CELLS_TO) - code(block, header + SliceLayout.CELLS_FROM))
                                / SLICE;
                int patterned =
                        (code(block, header + SliceLayout.COMMON_TO) - code(block, header + SliceLayout.ADJACENT_FROM))
                                / 2;
                widths[slice] = Math.max(widths[slice], gathered + patterned);
            }
            widths[slice] = Math.max(1, widths[slice]);
            cells += (long) widths[slice] * SLICE;
        }
        return 3 * cells <= 2 * (long) block.cells() && cells > 0 ? widths : new int[0];
    }

    private Block emptyCopy(Block original, int[] widths) {
        int table = widths.length * RECORD_INTS;
        int[] code = new int[table + widths.length * SliceLayout.ENTRY_INTS];
        int cells = 0;
        for (int slice = 0; slice < widths.length; slice++) {
            int record = slice * RECORD_INTS;
            int entry = table + slice * SliceLayout.ENTRY_INTS;
            code[record + SliceLayout.GROUPS] = 1;
            code[record + SliceLayout.CELLS] = widths[slice] * SLICE;
            code[SliceLayout.headerAt(record, 0) + SliceLayout.CELLS_TO] = widths[slice] * SLICE;
            code[entry + SliceLayout.ENTRY_RECORD] = record;
            code[entry + SliceLayout.ENTRY_REWARDS] = slice * SLICE;
            code[entry + SliceLayout.ENTRY_CELLS] = cells;
            cells += widths[slice] * SLICE;
        }
        return new Block(
                true,
                original.firstState(),
                original.states(),
                BlockBuffer.copy(code, JAVA_INT, code.length, memory::allocate),
                memory.allocate((long) Double.BYTES * original.states()),
                memory.allocate((long) Integer.BYTES * cells),
                memory.allocate((long) Double.BYTES * cells));
    }

    @Override
    public void take(int block, int state, int slot) {
        if (widths[block].length == 0 || slot == Block.NO_SLOT) {
            slots[state] = slot;
            return;
        }
        // Made here, since clearing fresh memory is slow and blocks are taken on all threads.
        if (!isCopied(block)) {
            blocks[block] = emptyCopy(originals[block], widths[block]);
            quantized[block] = quantizes
                    ? new QuantizedRows(firstState(block), widths[block], blocks[block].cells(), targets)
                    : null;
        }
        slots[state] = 0;
        copyRow(originals[block], blocks[block], quantized[block], state - firstState(block), slot);
    }

    @SuppressWarnings("ReferenceEquality") // Until it is copied, a block is the very same object.
    private boolean isCopied(int block) {
        return blocks[block] != originals[block];
    }

    private static void copyRow(Block from, Block to, @Nullable QuantizedRows rough, int offset, int slot) {
        int lane = offset % SLICE;
        int entry = from.tableAt() + offset / SLICE * SliceLayout.ENTRY_INTS;
        int record = code(from, entry + SliceLayout.ENTRY_RECORD);
        int header = SliceLayout.headerAt(record, slot);
        int cell = code(to, to.tableAt() + offset / SLICE * SliceLayout.ENTRY_INTS + SliceLayout.ENTRY_CELLS) + lane;
        int end = cell + code(to, offset / SLICE * RECORD_INTS + SliceLayout.CELLS);
        to.data()
                .set(
                        JAVA_DOUBLE_UNALIGNED,
                        8L * offset,
                        data(from, code(from, entry + SliceLayout.ENTRY_REWARDS) + slot * SLICE + lane));
        int cells = code(from, entry + SliceLayout.ENTRY_CELLS) + lane;
        int lastCell = cells + code(from, header + SliceLayout.CELLS_TO);
        for (int at = cells + code(from, header + SliceLayout.CELLS_FROM); at != lastCell; at += SLICE, cell += SLICE) {
            setCell(
                    to,
                    rough,
                    cell,
                    BlockSuccessors.at(from, at),
                    from.probabilities().get(JAVA_DOUBLE_UNALIGNED, 8L * at));
        }
        int common = record + code(from, header + SliceLayout.COMMON_FROM);
        int lastColumn = record + code(from, header + SliceLayout.COMMON_TO);
        for (int at = record + code(from, header + SliceLayout.ADJACENT_FROM);
                at != lastColumn;
                at += 2, cell += SLICE) {
            setCell(
                    to,
                    rough,
                    cell,
                    code(from, at + 1) + (at < common ? from.firstState() + offset : 0),
                    data(from, code(from, at) + lane));
        }
        for (; cell != end; cell += SLICE) {
            setCell(to, rough, cell, from.firstState(), 0);
        }
    }

    private static void setCell(
            Block block, @Nullable QuantizedRows rough, int cell, int successor, double probability) {
        if (rough != null) {
            rough.set(cell, successor, probability);
        }
        block.successors().set(JAVA_INT_UNALIGNED, 4L * cell, successor);
        block.probabilities().set(JAVA_DOUBLE_UNALIGNED, 8L * cell, probability);
    }

    @Override
    public Operator operator() {
        return this;
    }

    @Override
    public boolean startQuantizing() {
        quantizes = Arrays.stream(widths).allMatch(ofBlock -> ofBlock.length > 0);
        return quantizes;
    }

    @Override
    public @Nullable QuantizedRows quantized(int block) {
        return quantized[block];
    }

    @Override
    public int[] slots() {
        return slots;
    }

    @Override
    public Layout layout() {
        return Layout.of(false, false);
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        if (isCopied(block)) {
            kernels.backups().backUpOnlyRows(blocks[block], sweep, scratch);
        } else {
            super.backUp(block, sweep, kernels, scratch);
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
