package org.bellvec.packed;

import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Optional;
import org.bellvec.backup.CompactPolicy;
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
    private final double rowShare;
    private final double gatherShare;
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
        double inRows = 0;
        double gathered = 0;
        for (Block block : blocks) {
            double cells = (double) block.probabilities().byteSize() / Double.BYTES;
            inRows += block.sliced() ? 0 : cells + (double) block.data().byteSize() / Double.BYTES;
            gathered += block.sliced() ? cells : 0;
        }
        rowShare = Math.min(1, inRows / (double) Math.max(1, counts.transitions()));
        gatherShare = Math.min(1, gathered / (double) Math.max(1, counts.transitions()));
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

    @Override
    public double rowShare() {
        return rowShare;
    }

    @Override
    public double gatherShare() {
        return gatherShare;
    }

    @Override
    public Optional<CompactPolicy> compactPolicy(long budget) {
        return PolicyBlocks.of(this, blocks, budget);
    }

    @Override
    public double policyReward(int block, int state, int slot) {
        try {
            return slot == Block.NO_SLOT ? 0 : BlockReader.reward(blocks[block], state, slot);
        } finally {
            Reference.reachabilityFence(memory);
        }
    }
}
