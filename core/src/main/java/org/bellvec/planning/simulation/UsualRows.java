package org.bellvec.planning.simulation;

import static org.bellvec.simd.AliasRows.CELL_INTS;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.packed.AliasTables;
import org.bellvec.packed.Diagonals;
import org.bellvec.simd.AliasRows;
import org.bellvec.storage.PackedModel;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the {@link AliasRows} of the action that a policy takes first in each state, side by side. A draw from it has the
 * model's own outcome, and reads far less memory. Immutable.
 */
public final class UsualRows {
    /** A larger copy would fit in no cache. */
    private static final long MOST_CELLS = 1 << 21;
    /** Copying a cell costs about as much as this many steps save. */
    private static final int STEPS_PER_CELL = 4;

    /** For each state, its action and where its cells start. Those of a state without a usual action are empty. */
    private final int[] heads;

    private final int[] cells;
    /** Two for each cell. */
    private final double[] rewards;

    private UsualRows(PackedModel model, Policy policy) {
        heads = new int[2 * model.states() + 2];
        IntArrayList allCells = new IntArrayList();
        DoubleArrayList allRewards = new DoubleArrayList();
        for (int state = 0; state < model.states(); state++) {
            int action = model.actionCount(0, state) == 0 ? Policy.NO_ACTION : policy.action(0, state);
            int slot = model.indexOfAction(0, state, action);
            heads[2 * state] = slot < 0 ? Policy.NO_ACTION : action;
            if (slot >= 0) {
                AliasTables.Run run = model.operator(0).aliasTables().run(state / Diagonals.RUN);
                AliasRows rows = run.rows();
                int row = run.order().row(state, slot);
                allCells.addElements(allCells.size(), rows.cells(), rows.first()[row], CELL_INTS * rows.counts()[row]);
                for (int cell = 0; cell < rows.counts()[row]; cell++) {
                    allRewards.add(rows.reward(row, rows.first()[row] + CELL_INTS * cell + 1));
                    allRewards.add(rows.reward(row, rows.first()[row] + CELL_INTS * cell + 2));
                }
            }
            heads[2 * state + 3] = allCells.size() / CELL_INTS;
        }
        cells = allCells.toIntArray();
        rewards = allRewards.toDoubleArray();
    }

    /** Null where the model samples in another way, or a simulation of this many steps would not repay the copy. */
    public static @Nullable UsualRows of(Model model, Policy policy, long steps) {
        PackedModel packed = model.unwrap(PackedModel.class).orElse(null);
        if (packed == null || packed.steps().isPresent() || !model.rewardNoise().isNone()) {
            return null;
        }
        long transitions = packed.summary().transitions();
        return transitions <= Math.min(MOST_CELLS, steps / STEPS_PER_CELL) ? new UsualRows(packed, policy) : null;
    }

    /** {@link Policy#NO_ACTION} if the state has none. */
    int action(int state) {
        return heads[2 * state];
    }

    /** The outcome that these random bits choose. */
    int pick(int state, long bits) {
        int first = heads[2 * state + 1];
        int cell = first + (int) (((bits >>> 32) * (heads[2 * state + 3] - first)) >>> 32);
        return 2 * cell + ((cells[CELL_INTS * cell] - ((int) bits >>> 1)) >>> 31);
    }

    /** An ending is the complement of its successor. */
    int next(int pick) {
        return cells[CELL_INTS * (pick >> 1) + 1 + (pick & 1)];
    }

    double reward(int pick) {
        return rewards[pick];
    }
}
