package org.bellvec.packed;

import static org.bellvec.simd.AliasRows.CELL_INTS;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.AliasRows;
import org.jspecify.annotations.Nullable;

/** A stage's sampling tables. Each run of states gets its own when it is first sampled. Thread-safe. See Walker (1977). */
public final class AliasTables {
    /** The tables of a run of states, with rows in the order of its diagonals. */
    public record Run(Diagonals order, AliasRows rows) {}

    private final Stage stage;
    private final int states;

    /** Threads may race to fill a place: they build equal runs, and a record's fields are published safely. */
    private final @Nullable Run[] runs;

    AliasTables(Stage stage, int states) {
        this.stage = stage;
        this.states = states;
        runs = new Run[Diagonals.runs(states)];
    }

    public Run run(int index) {
        Run run = runs[index];
        if (run == null) {
            run = new Builder().build(new Diagonals(index, states, stage.actionSets()::count));
            runs[index] = run;
        }
        return run;
    }

    public void clear() {
        Arrays.fill(runs, null);
    }

    private final class Builder implements OutcomeSink {
        private final IntArrayList successors = new IntArrayList();
        private final DoubleArrayList probabilities = new DoubleArrayList();
        private final DoubleArrayList rewards = new DoubleArrayList();
        private final IntArrayList small = new IntArrayList();
        private final IntArrayList large = new IntArrayList();
        private int[] cells = {};
        private double[] cellRewards = {};

        @Override
        public void accept(int next, double probability, double reward, boolean done) {
            successors.add(done ? ~next : next);
            probabilities.add(probability);
            rewards.add(reward);
        }

        Run build(Diagonals order) {
            int[] first = new int[AliasRows.padded(order.rows())];
            int[] counts = new int[first.length];
            double[] rowRewards = new double[first.length];
            boolean byOutcome = false;
            for (int slot = 0; slot < order.slots(); slot++) {
                for (int rank = 0; rank < order.length(slot); rank++) {
                    int row = order.firstRow(slot) + rank;
                    int from = successors.size();
                    stage.visit(order.state(rank), slot, this);
                    first[row] = CELL_INTS * from;
                    counts[row] = successors.size() - from;
                    rowRewards[row] = rewards.getDouble(from);
                    for (int i = from; i < successors.size(); i++) {
                        byOutcome |= rewards.getDouble(i) != rowRewards[row];
                    }
                }
            }
            Memory.grownCapacity("A sampling table", (long) CELL_INTS * successors.size(), Integer.BYTES);
            cells = new int[CELL_INTS * successors.size()];
            cellRewards = new double[byOutcome ? cells.length : 0];
            for (int row = 0; row < order.rows(); row++) {
                pairUp(first[row] / CELL_INTS, counts[row]);
            }
            int longest = IntStream.of(counts).max().orElse(0);
            return new Run(
                    order,
                    new AliasRows(first, counts, cells, byOutcome ? new double[0] : rowRewards, cellRewards, longest));
        }

        /** Vose's method: an outcome with less than a cell's share is topped up from one with more. */
        private void pairUp(int from, int count) {
            double[] share = probabilities.elements();
            for (int i = from; i < from + count; i++) {
                share[i] *= count;
                (share[i] < 1 ? small : large).add(i);
                setCell(i, 1, i);
            }
            while (!small.isEmpty() && !large.isEmpty()) {
                int poor = small.popInt();
                int rich = large.popInt();
                setCell(poor, share[poor], rich);
                share[rich] = (share[rich] + share[poor]) - 1;
                (share[rich] < 1 ? small : large).add(rich);
            }
            small.clear();
            large.clear();
        }

        private void setCell(int outcome, double ownShare, int alias) {
            int cell = CELL_INTS * outcome;
            cells[cell] = (int) (Math.round(ownShare * 0x1p31) - 1);
            cells[cell + 1] = successors.getInt(outcome);
            cells[cell + 2] = successors.getInt(alias);
            if (cellRewards.length > 0) {
                cellRewards[cell + 1] = rewards.getDouble(outcome);
                cellRewards[cell + 2] = rewards.getDouble(alias);
            }
        }
    }
}
