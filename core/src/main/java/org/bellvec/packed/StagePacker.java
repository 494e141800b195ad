package org.bellvec.packed;

import static org.bellvec.simd.Block.SLICE;

import org.bellvec.runtime.NativeMemory;

/** Packs one step of a model as its entries arrive in the order of their states. It holds eight states at a time. */
public final class StagePacker {
    private final int states;
    private final NativeMemory memory;
    private final Entries entries = new Entries();
    private final SliceRows rows = new SliceRows();
    private final ActionSets actionSets;
    private final OutcomeTables outcomes;
    private final OutcomeTables.Writer outcomeWriter;
    private final RowCompiler compiler;
    private final BlockWriter blocks;
    private int state;
    private double stateReward;
    private long pairs;

    public StagePacker(int states, double sumTolerance, NativeMemory memory) {
        this.states = states;
        this.memory = memory;
        actionSets = new ActionSets(states);
        outcomes = new OutcomeTables(states);
        outcomeWriter = outcomes.new Writer();
        compiler = new RowCompiler(sumTolerance, entries, rows, outcomeWriter);
        blocks = new BlockWriter(rows, states, memory);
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
    public Stage finish() {
        while (state < states) {
            endState();
        }
        if (rows.lanes > 0) {
            while (rows.lanes < SLICE) {
                rows.endState();
            }
            endSlice();
        }
        Stage.Counts counts = new Stage.Counts(pairs, compiler.transitions(), compiler.largestRescale());
        return new Stage(blocks.finish(), actionSets, outcomes, compiler.facts(), counts, memory);
    }

    private void endState() {
        int firstRow = rows.rows;
        compiler.compileState(state, stateReward);
        actionSets.set(state, rows.actions, firstRow, rows.rows);
        pairs += rows.rows - firstRow;
        rows.endState();
        state++;
        stateReward = 0;
        if (rows.lanes == SLICE) {
            endSlice();
        }
    }

    private void endSlice() {
        outcomeWriter.endSlice(rows, memory);
        blocks.writeSlice();
        rows.nextSlice();
    }
}
