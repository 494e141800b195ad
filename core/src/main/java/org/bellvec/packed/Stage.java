package org.bellvec.packed;

import java.lang.ref.Reference;
import java.util.Arrays;
import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.simd.Block;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;

/** One packed step of a model. Immutable. */
public final class Stage implements Operator {
    /** How many (state, action) pairs and transitions there are, and how far the worst rescaled row was from 1. */
    public record Counts(long pairs, long transitions, double largestRescale) {}

    private final Block[] blocks;
    private final int[] firstStates;
    private final ActionSets actionSets;
    private final OutcomeTables outcomes;
    private final RowFacts facts;
    private final Counts counts;
    private final NativeMemory memory;
    private final AliasTables aliasTables;

    Stage(
            Block[] blocks,
            ActionSets actionSets,
            OutcomeTables outcomes,
            RowFacts facts,
            Counts counts,
            NativeMemory memory) {
        this.blocks = blocks;
        this.actionSets = actionSets;
        this.outcomes = outcomes;
        this.facts = facts;
        this.counts = counts;
        this.memory = memory;
        aliasTables = new AliasTables(this, actionSets.states());
        firstStates = new int[blocks.length + 1];
        for (int i = 0; i < blocks.length; i++) {
            firstStates[i + 1] = firstStates[i] + blocks[i].states();
        }
    }

    public ActionSets actionSets() {
        return actionSets;
    }

    public AliasTables aliasTables() {
        return aliasTables;
    }

    public Counts counts() {
        return counts;
    }

    public double reward(int state, int slot) {
        try {
            return BlockReader.reward(blockOf(state), state, slot);
        } finally {
            Reference.reachabilityFence(memory);
        }
    }

    public void visit(int state, int slot, OutcomeSink sink) {
        try {
            if (!outcomes.visit(state, slot, sink)) {
                BlockReader.visit(blockOf(state), state, slot, sink);
            }
        } finally {
            Reference.reachabilityFence(memory);
        }
    }

    private Block blockOf(int state) {
        int found = Arrays.binarySearch(firstStates, state);
        return blocks[found >= 0 ? found : -found - 2];
    }

    @Override
    public int blocks() {
        return blocks.length;
    }

    @Override
    public int firstState(int block) {
        return firstStates[block];
    }

    @Override
    public long work() {
        return counts.transitions() + counts.pairs() + firstState(blocks());
    }

    @Override
    public RowFacts facts() {
        return facts;
    }

    @Override
    public boolean slotsAreActions() {
        return actionSets.slotsAreActions();
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        try {
            kernels.backups().backUp(blocks[block], sweep, scratch);
        } finally {
            Reference.reachabilityFence(memory);
        }
    }
}
