package org.bellvec.cli.held;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.OptionalDouble;
import org.bellvec.io.npz.NativeArrays;
import org.bellvec.io.npz.PairRewards;
import org.bellvec.model.Intervals;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.storage.PackedModel;
import org.jspecify.annotations.Nullable;

/** A model that stays open between calls, with what its loader found out. Threads can share it. */
public final class HeldModel implements AutoCloseable {
    /**
     * What a command would have learnt by loading the model itself.
     *
     * @param discount the one that its file gives
     */
    public record Origin(OptionalDouble discount, List<String> unusedColumns, boolean isFile, boolean isTable) {
        public static final Origin NONE = new Origin(OptionalDouble.empty(), List.of(), false, false);
    }

    /** Other rewards for so few transitions take little more than the heap that comes with them, so they can wait for the collector. */
    private static final long MOST_COLLECTED = 2_000;

    /** The model whose transitions this one has. */
    private final Model rows;

    private final Model model;
    private final Origin origin;

    /** The same as the model, with its rewards packed beside the shared transitions. */
    private final @Nullable Model packed;

    private final @Nullable Model owned;

    private HeldModel(Model rows, Model model, Origin origin, @Nullable Model packed, @Nullable Model owned) {
        this.rows = rows;
        this.model = model;
        this.origin = origin;
        this.packed = packed;
        this.owned = owned;
    }

    public static HeldModel owning(Model model, Origin origin) {
        return new HeldModel(model, model, origin, null, model);
    }

    /** For a model that its maker closes. */
    public static HeldModel of(Model model) {
        return new HeldModel(model, model, Origin.NONE, null, null);
    }

    /** From the doubles at this address: one for each state, or for each state and action. This model must outlive the result. */
    public HeldModel withRewards(long address, long count) {
        return paying(PairRewards.ofTable(rows, NativeArrays.at(address, Double.BYTES * count)));
    }

    /** The same for a list of pairs, whose states and actions are ints. */
    public HeldModel withRewards(long address, long count, long states, long actions) {
        MemorySegment rewards = NativeArrays.at(address, Double.BYTES * count);
        long bytes = Integer.BYTES * count;
        return paying(
                PairRewards.ofPairs(rows, rewards, NativeArrays.at(states, bytes), NativeArrays.at(actions, bytes)));
    }

    private HeldModel paying(PairRewards rewards) {
        boolean isSmall = rows.summary().transitions() <= MOST_COLLECTED;
        MemoryBudget budget = new MemoryBudget(ModelOptions.defaults().memoryLimit());
        // Packed rows hold only the centres of intervals, and do not tell lump sums from rates.
        Model swapped =
                rows.unwrap(Intervals.class).isPresent() || rows.uniformRate().isPresent()
                        ? null
                        : PackedModel.paying(
                                        rows,
                                        rewards::atSlot,
                                        () -> isSmall ? NativeMemory.collected(budget) : new NativeMemory(budget))
                                .orElse(null);
        return new HeldModel(rows, rows.withRewards(rewards), origin, swapped, isSmall ? null : swapped);
    }

    /** Swapped rewards have no fingerprint, so they serve only a command that stores none. */
    public Model lend(boolean storesNoFingerprint) {
        return new Borrowed(storesNoFingerprint && packed != null ? packed : model, model, origin.isTable);
    }

    public Origin origin() {
        return origin;
    }

    @Override
    public void close() {
        if (owned != null) {
            Closer.close(owned);
        }
    }
}
