package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

import org.bellvec.runtime.CompensatedSum;
import org.jspecify.annotations.Nullable;

/** Packs a stage as its entries arrive in the order of their states. It holds one block at a time. */
public final class StagePacker {
    private final Extent extent;
    private final Entries entries;
    private final ActionSets.Builder actionSets;
    private final RowCompiler compiler;
    private final @Nullable BlockWriter blocks;
    private final boolean hashes;
    private final SliceQueue queue;
    private final CompensatedSum stateReward = new CompensatedSum();
    private SliceRows rows;
    private int state;

    /** Like the blocks, it belongs to the queue's consumer. */
    private long fingerprint;

    /**
     * Without a sink it only checks the rows and gathers their facts. If it is {@code helped}, another thread may call the
     * sink, whose failure then shows in a later call.
     */
    public StagePacker(
            Extent extent, double sumTolerance, @Nullable BlockSink sink, Workspace workspace, boolean helped) {
        this.extent = extent;
        state = extent.from();
        entries = workspace.entries;
        rows = workspace.rows.startAt(state);
        actionSets = new ActionSets.Builder(extent.from(), extent.to());
        compiler = new RowCompiler(sumTolerance, entries);
        blocks = sink == null ? null : new BlockWriter(workspace.buffer, extent, sink);
        hashes = sink == null || !sink.keepsBlocks();
        queue = new SliceQueue(this::consume, helped);
    }

    /** The lowest state that can still take entries. */
    public int state() {
        return state;
    }

    /**
     * Adds an entry, and so completes all lower states. Only transitions have a probability above 0.
     *
     * @throws RowSumException if a completed state is invalid
     */
    public void add(int from, int action, int next, double probability, double reward, EntryKind kind) {
        while (state < from) {
            endState();
        }
        if (kind == EntryKind.STATE_REWARD) {
            stateReward.add(reward);
        } else {
            entries.add(action, next, probability, reward, code(kind));
        }
    }

    private static byte code(EntryKind kind) {
        return kind == EntryKind.TRANSITION
                ? Entries.TRANSITION
                : kind == EntryKind.ENDING ? Entries.ENDING : Entries.ACTION_REWARD;
    }

    /**
     * Adds a row with one reward, whose successors ascend and whose probabilities are not negative. All of its state's rows
     * must come this way, by ascending action.
     *
     * @throws RowSumException if it or a completed state is invalid
     */
    public void addRow(int from, int action, int[] nexts, double[] probabilities, int length, double reward) {
        while (state < from) {
            endState();
        }
        compiler.compileWholeRow(rows, from, action, nexts, probabilities, length, reward);
    }

    /**
     * Completes the remaining states.
     *
     * @throws RowSumException if one of them is invalid
     */
    public StageFacts finish() {
        while (state < extent.to()) {
            endState();
        }
        if (rows.lanes > 0) {
            while (rows.lanes < SLICE) {
                rows.endState();
            }
            rows = queue.exchange(rows);
        }
        queue.flush();
        if (blocks != null) {
            blocks.endBlock();
        }
        return compiler.facts(actionSets.build(), fingerprint);
    }

    /** Returns once no other thread is using the sink. */
    public void abandon() {
        queue.awaitQuietly();
    }

    private void endState() {
        compiler.compileState(rows, state, stateReward);
        actionSets.set(state, rows.actions, rows.firstRow[rows.lanes], rows.rows);
        rows.endState();
        state++;
        stateReward.clear();
        if (rows.lanes == SLICE) {
            rows = queue.exchange(rows);
        }
    }

    private void consume(SliceRows slice) {
        fingerprint += hashes ? Fingerprint.of(slice) : 0;
        if (blocks != null) {
            blocks.writeSlice(slice);
        }
    }
}
