package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

import org.jspecify.annotations.Nullable;

/** Packs a stage as its entries arrive in the order of their states. It holds one block at a time. */
public final class StagePacker {
    private final Extent extent;
    private final Entries entries = new Entries();
    private final SliceRows rows = new SliceRows();
    private final SliceOutcomes outcomes = new SliceOutcomes();
    private final ActionSets.Builder actionSets;
    private final RowCompiler compiler;
    private final @Nullable BlockWriter blocks;
    private int state;
    private double stateReward;

    /** Without a sink it only checks the rows and gathers their facts. */
    public StagePacker(Extent extent, double sumTolerance, @Nullable BlockSink sink) {
        this.extent = extent;
        state = extent.from();
        rows.firstState = state;
        actionSets = new ActionSets.Builder(extent.from(), extent.to());
        compiler = new RowCompiler(sumTolerance, entries, rows, outcomes);
        blocks = sink == null ? null : new BlockWriter(rows, outcomes, extent, sink);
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
            stateReward += reward;
        } else {
            entries.add(action, next, probability, reward, kind);
        }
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
            endSlice();
        }
        if (blocks != null) {
            blocks.endBlock();
        }
        return compiler.facts(actionSets.build());
    }

    private void endState() {
        int firstRow = rows.rows;
        compiler.compileState(state, stateReward);
        actionSets.set(state, rows.actions, firstRow, rows.rows);
        rows.endState();
        state++;
        stateReward = 0;
        if (rows.lanes == SLICE) {
            endSlice();
        }
    }

    private void endSlice() {
        if (blocks != null) {
            blocks.writeSlice();
        }
        rows.nextSlice();
        outcomes.size = 0;
    }
}
