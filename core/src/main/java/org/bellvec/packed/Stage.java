package org.bellvec.packed;

import java.lang.ref.Reference;
import java.util.List;
import java.util.function.IntConsumer;
import org.bellvec.backup.Layout;
import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyRows;
import org.bellvec.backup.RowFacts;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.simd.Block;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.RowLayout;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;
import org.jspecify.annotations.Nullable;

/** The packed rows of one step of a model, or of a range of its states. Immutable. */
public final class Stage implements Operator {
    /** The states that share an entry of the index of blocks. */
    private static final int STRETCH = 64;

    private final StoredBlock[] blocks;
    private final int[] firstStates;
    /** The block of each stretch's first state. */
    private final int[] blockOfStretch;

    private final StageFacts facts;
    private final Layout layout;
    private final NativeMemory memory;
    private final IntConsumer verifier;
    private final AliasTables aliasTables;
    private @Nullable StageFacts hashedFacts;

    /** The verifier hears a block's number before each use, and throws if it is damaged. */
    public Stage(List<StoredBlock> blocks, StageFacts facts, NativeMemory memory, IntConsumer verifier) {
        this(blocks, facts, memory, verifier, true);
    }

    Stage(List<StoredBlock> blocks, StageFacts facts, NativeMemory memory, IntConsumer verifier, boolean hashed) {
        hashedFacts = hashed ? facts : null;
        this.blocks = blocks.toArray(StoredBlock[]::new);
        this.facts = facts;
        this.memory = memory;
        this.verifier = verifier;
        aliasTables = new AliasTables(this, facts.actionSets().to());
        firstStates = new int[blocks.size() + 1];
        firstStates[0] = facts.actionSets().from();
        double inRows = 0;
        double gathered = 0;
        long bytes = 0;
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i).block();
            double cells = block.cells();
            bytes += block.code().byteSize()
                    + block.data().byteSize()
                    + 12L * block.cells()
                    + blocks.get(i).outcomes().byteSize();
            inRows += block.sliced()
                            || RowLayout.hasShortRows(
                                    block, Block.padded(facts.actionSets().to()))
                    ? 0
                    : cells + (double) block.data().byteSize() / Double.BYTES;
            gathered += cells;
            firstStates[i + 1] = firstStates[i] + block.states();
        }
        blockOfStretch = new int[Math.ceilDiv(firstStates[blocks.size()] - firstStates[0], STRETCH)];
        for (int stretch = 0, block = 0; stretch < blockOfStretch.length; stretch++) {
            while (firstStates[block + 1] - firstStates[0] <= stretch * STRETCH) {
                block++;
            }
            blockOfStretch[stretch] = block;
        }
        double transitions = (double) Math.max(1, facts.transitions());
        layout = new Layout(
                facts.actionSets().slotsAreActions(),
                true,
                Math.min(1, inRows / transitions),
                Math.min(1, gathered / transitions),
                bytes);
    }

    /** Its fingerprint may still lack the rows' hashes. */
    public StageFacts stageFacts() {
        return facts;
    }

    /** With the whole fingerprint, which may take a pass over the rows. */
    public synchronized StageFacts hashedFacts() {
        if (hashedFacts == null) {
            try {
                hashedFacts = facts.withFingerprint(facts.fingerprint() + Fingerprint.of(this));
            } finally {
                Reference.reachabilityFence(memory);
            }
        }
        return hashedFacts;
    }

    public ActionSets actionSets() {
        return facts.actionSets();
    }

    public AliasTables aliasTables() {
        return aliasTables;
    }

    /** Its segments are valid while this stage is reachable. */
    public StoredBlock block(int index) {
        verifier.accept(index);
        return blocks[index];
    }

    public double reward(int state, int slot) {
        return policyReward(blockOf(state), state, slot);
    }

    public void visit(int state, int slot, OutcomeSink sink) {
        try {
            StoredBlock stored = block(blockOf(state));
            if (!OutcomeTable.visit(stored, state, slot, sink)) {
                BlockReader.visit(stored.block(), state, slot, sink);
            }
        } finally {
            Reference.reachabilityFence(memory);
        }
    }

    int blockOf(int state) {
        int block = blockOfStretch[(state - firstStates[0]) / STRETCH];
        while (firstStates[block + 1] <= state) {
            block++;
        }
        return block;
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
        return facts.work();
    }

    @Override
    public RowFacts facts() {
        return facts.rows();
    }

    @Override
    public long fingerprint() {
        return hashedFacts().fingerprint();
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        try {
            kernels.backups().backUp(block(block).block(), sweep, scratch);
        } finally {
            Reference.reachabilityFence(memory);
        }
    }

    @Override
    public PolicyRows underPolicy(long spareBytes) {
        return CopiedRows.mayFit(this, spareBytes)
                ? new CopiedRows(this, spareBytes)
                : new PolicyRows.InPlace(this, policyRewards());
    }

    /** Null unless most rows are in patterned slices, the only kernels that gain by them. */
    public PolicyRows.@Nullable Rewards policyRewards() {
        return layout.gatherShare() + layout.rowShare() < 0.5 ? this::policyReward : null;
    }

    private double policyReward(int block, int state, int slot) {
        try {
            return slot == Block.NO_SLOT ? 0 : BlockReader.reward(block(block).block(), state, slot);
        } finally {
            Reference.reachabilityFence(memory);
        }
    }
}
