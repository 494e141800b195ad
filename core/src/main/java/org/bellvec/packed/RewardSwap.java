package org.bellvec.packed;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.bellvec.simd.Block.SLICE;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.backup.RowFacts;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.simd.Block;
import org.bellvec.simd.SliceLayout;

/** Gives a stage another reward for each pair, without packing it again. The result shares the original's cells, which must stay open. */
public final class RewardSwap {
    /** The new rewards. */
    @FunctionalInterface
    public interface Rewards {
        double of(int state, int slot);
    }

    private final ActionSets sets;
    private final Rewards rewards;
    private final NativeMemory memory;
    private double lowest = Double.POSITIVE_INFINITY;
    private double highest = Double.NEGATIVE_INFINITY;

    private RewardSwap(ActionSets sets, Rewards rewards, NativeMemory memory) {
        this.sets = sets;
        this.rewards = rewards;
        this.memory = memory;
    }

    /** It takes no row with an ending, whose outcomes hold rewards of their own. */
    public static boolean applies(Stage stage) {
        return stage.stageFacts().pairs() > 0
                && IntStream.range(0, stage.blocks())
                        .mapToObj(stage::block)
                        .allMatch(stored ->
                                !stage.facts().canEnd() || stored.outcomes().byteSize() == 0);
    }

    public static Stage of(Stage stage, Rewards rewards, NativeMemory memory) {
        RewardSwap swap = new RewardSwap(stage.actionSets(), rewards, memory);
        List<StoredBlock> blocks = new ArrayList<>();
        for (int index = 0; index < stage.blocks(); index++) {
            StoredBlock stored = stage.block(index);
            blocks.add(new StoredBlock(
                    stored.block().sliced() ? swap.copySlices(stored.block()) : swap.copyRows(stored.block()),
                    stored.outcomes().asSlice(0, 0)));
        }
        StageFacts old = stage.stageFacts();
        RowFacts rows = new RowFacts(
                old.rows().longestRow(),
                old.rows().sumError(),
                swap.lowest,
                swap.highest,
                0,
                old.rows().canEnd());
        return new Stage(
                blocks,
                new StageFacts(swap.sets, rows, old.pairs(), old.transitions(), old.largestRescale(), 0),
                memory,
                _ -> {});
    }

    private Block copyRows(Block block) {
        MemorySegment data = memory.allocate(block.data().byteSize()).copyFrom(block.data());
        for (int state = block.firstState();
                state < Math.min(sets.to(), block.firstState() + block.states());
                state++) {
            for (int slot = 0; slot < sets.count(state); slot++) {
                data.setAtIndex(JAVA_DOUBLE, BlockReader.rewardAt(block, state, slot), noted(rewards.of(state, slot)));
            }
        }
        return new Block(
                false,
                block.firstState(),
                block.states(),
                block.code(),
                data,
                block.successors(),
                block.probabilities());
    }

    /** The old rewards may share their place with probabilities, so the new ones follow all the old data. */
    private Block copySlices(Block block) {
        int[] code = new int[(int) (block.code().byteSize() / Integer.BYTES)];
        MemorySegment.copy(block.code(), JAVA_INT, 0, code, 0, code.length);
        int kept = Block.padded((int) (block.data().byteSize() / Double.BYTES));
        int length = kept;
        for (int entry = block.tableAt(); entry < code.length; entry += SliceLayout.ENTRY_INTS) {
            code[entry + SliceLayout.ENTRY_REWARDS] = length;
            length = Math.addExact(length, SLICE * groups(code, entry));
        }
        double[] added = new double[length - kept];
        for (int offset = 0; offset < block.states(); offset++) {
            int entry = block.tableAt() + offset / SLICE * SliceLayout.ENTRY_INTS;
            int state = block.firstState() + offset;
            int count = state < sets.to() ? sets.count(state) : 0;
            int at = code[entry + SliceLayout.ENTRY_REWARDS] - kept + offset % SLICE;
            for (int slot = 0; slot < groups(code, entry); slot++) {
                added[at + slot * SLICE] = slot < count ? noted(rewards.of(state, slot)) : Double.NaN;
            }
        }
        MemorySegment data = memory.allocate((long) Double.BYTES * length).copyFrom(block.data());
        MemorySegment.copy(added, 0, data, JAVA_DOUBLE, (long) Double.BYTES * kept, added.length);
        return new Block(
                true,
                block.firstState(),
                block.states(),
                BlockBuffer.copy(code, JAVA_INT, code.length, memory::allocate),
                data,
                block.successors(),
                block.probabilities());
    }

    private static int groups(int[] code, int entry) {
        return code[code[entry + SliceLayout.ENTRY_RECORD] + SliceLayout.GROUPS];
    }

    private double noted(double reward) {
        lowest = Math.min(lowest, reward);
        highest = Math.max(highest, reward);
        return reward;
    }
}
