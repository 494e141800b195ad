package org.bellvec.backup;

import java.util.Arrays;
import org.bellvec.simd.Block;
import org.bellvec.simd.Sweep;
import org.jspecify.annotations.Nullable;

/** An operator under a policy that changes a little at a time. Its sweeps give the bits of the original's. */
public interface PolicyRows {
    /** To be swept in the fixed mode, with {@link #slots} and {@link #rewards}. */
    Operator operator();

    int[] slots();

    /** For {@link Sweep#usePolicyRewards}; empty if the kernels have no use for them. */
    default double[] rewards() {
        return new double[0];
    }

    /** Null if the rows cannot be copied. */
    default @Nullable PolicyMatrix matrix() {
        return null;
    }

    /** Changes a state's slot, which is {@link Block#NO_SLOT} at first. Different blocks can change at the same time. */
    void take(int block, int state, int slot);

    /** Ends a block's changes. */
    default void settle(int block) {}

    /** Looks up a state's reward under a slot. */
    @FunctionalInterface
    interface Rewards {
        double of(int block, int state, int slot);
    }

    /** Reads the rows where they are. */
    final class InPlace implements PolicyRows {
        private final Operator operator;
        private final @Nullable Rewards source;
        private final int[] slots;
        private final double[] rewards;

        public InPlace(Operator operator, @Nullable Rewards source) {
            this.operator = operator;
            this.source = source;
            slots = new int[operator.firstState(operator.blocks())];
            Arrays.fill(slots, Block.NO_SLOT);
            rewards = new double[source == null ? 0 : slots.length];
        }

        @Override
        public Operator operator() {
            return operator;
        }

        @Override
        public int[] slots() {
            return slots;
        }

        @Override
        public double[] rewards() {
            return rewards;
        }

        @Override
        public void take(int block, int state, int slot) {
            slots[state] = slot;
            if (source != null) {
                rewards[state] = source.of(block, state, slot);
            }
        }
    }
}
