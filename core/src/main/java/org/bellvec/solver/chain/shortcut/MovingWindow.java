package org.bellvec.solver.chain.shortcut;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import org.bellvec.runtime.Cost;
import org.bellvec.simd.Block;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.jspecify.annotations.Nullable;

/** The bands of a {@link Wavefront}, of which only those that have not settled are loaded. */
final class MovingWindow {
    private static final int LEAST_BAND = 64;
    /** A band that needs more passes shows that values do not flow one way. */
    private static final int MOST_PASSES = 160;
    /** The other passes keep the actions that these chose. */
    private static final int MAXIMIZE_EVERY = 4;

    private static final int LOADED_AT_ONCE = 16;
    private final Bellman bellman;
    private final int[] states;
    private final int[] rankOf;
    private final double[] ranked;
    private final IntArrayList firstRank = IntArrayList.of(0);
    private final @Nullable Band[] bands;
    private final ArrayDeque<Band> spares = new ArrayDeque<>();

    /** Takes the states from the inside out, and where each level of them ends. */
    MovingWindow(Bellman bellman, int[] states, int[] levelEnds) {
        this.bellman = bellman;
        this.states = states;
        rankOf = new int[states.length];
        ranked = new double[states.length];
        for (int rank = 0; rank < states.length; rank++) {
            rankOf[states[rank]] = rank;
        }
        for (int end : levelEnds) {
            if (end - firstRank.topInt() >= LEAST_BAND || end == states.length) {
                firstRank.add(end);
            }
        }
        bands = new Band[firstRank.size() - 1];
    }

    /** Raises values that start below the fixed point. It stops where a band will not settle. */
    void run(double[] values, double change, Budget budget) {
        Arrays.setAll(ranked, rank -> values[states[rank]]);
        int oldest = 0;
        int entered = 0;
        while (oldest < bands.length && !budget.isSpent()) {
            entered = Math.min(entered + 1, bands.length);
            if (bands[entered - 1] == null) {
                load(entered - 1);
            }
            int unsettled = entered;
            for (int index = oldest; index < entered; index++) {
                budget.charge(band(index).nextPassWork());
                if (!band(index).pass(change) && unsettled == entered) {
                    unsettled = index;
                }
            }
            // A band stays until the next, which it reads, has settled too.
            for (int kept = unsettled == bands.length ? unsettled : unsettled - 1; oldest < kept; oldest++) {
                spares.push(band(oldest));
            }
            if (oldest < bands.length && band(oldest).passes > MOST_PASSES) {
                break;
            }
        }
        for (int rank = 0; rank < states.length; rank++) {
            values[states[rank]] = ranked[rank];
        }
    }

    private Band band(int index) {
        return Objects.requireNonNull(bands[index]);
    }

    private void load(int from) {
        int count = Math.min(LOADED_AT_ONCE, bands.length - from);
        for (int index = from; index < from + count; index++) {
            bands[index] = spares.isEmpty() ? new Band() : spares.pop();
        }
        bellman.team()
                .run(count, (i, _) -> band(from + i).load(firstRank.getInt(from + i), firstRank.getInt(from + i + 1)));
        for (int index = from; index < from + count; index++) {
            bellman.charge(Cost.LISTED * band(index).rows.cells());
        }
    }

    private final class Band {
        private final PlainRows rows = new PlainRows(bellman, rankOf);
        private int[] firstRow = {};
        private int[] chosen = {};
        private int first;
        private int size;
        private int passes;
        private boolean quiet;

        void load(int from, int to) {
            first = from;
            size = to - from;
            passes = 0;
            quiet = false;
            if (chosen.length < size) {
                chosen = new int[2 * size];
                firstRow = new int[2 * size + 1];
            }
            rows.clear();
            for (int i = 0; i < size; i++) {
                int state = states[first + i];
                int slots = bellman.model().actionCount(0, state);
                for (int slot = slots == 0 ? Block.NO_SLOT : 0; slot < slots; slot++) {
                    rows.add(state, slot);
                }
                firstRow[i + 1] = rows.size();
            }
        }

        double nextPassWork() {
            return Cost.INDEXED
                    * (passes % MAXIMIZE_EVERY == 0 || quiet
                            ? rows.cells()
                            : Math.ceil((double) rows.cells() * size / rows.size()));
        }

        /** Returns whether the band has settled. */
        boolean pass(double allowed) {
            boolean maximizes = passes++ % MAXIMIZE_EVERY == 0 || quiet;
            boolean moved = false;
            double[] values = ranked;
            for (int i = 0; i < size; i++) {
                double value = maximizes ? best(i, values) : rows.value(chosen[i], values);
                moved |= Math.abs(value - values[first + i]) > allowed;
                values[first + i] = value;
            }
            quiet = !moved;
            return quiet && maximizes;
        }

        private double best(int i, double[] values) {
            double best = Double.NEGATIVE_INFINITY;
            int bestRow = 0;
            for (int row = firstRow[i], end = firstRow[i + 1]; row != end; row++) {
                double value = rows.value(row, values);
                bestRow = value > best ? row : bestRow;
                best = Math.max(best, value);
            }
            chosen[i] = bestRow;
            return best;
        }
    }
}
