package org.bellvec.io.format;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.bellvec.io.binary.BinaryInput;
import org.bellvec.io.binary.BinaryOutput;
import org.bellvec.model.Model;
import org.bellvec.model.RewardFunction;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.RepeatRewards;

/**
 * Rewards without their transitions. Each pair has a run of entries by ascending next state, and an entry holds for its state and
 * those up to the next entry's. So a pair that pays the same whatever happens has one. A pair in which one next state pays several
 * amounts keeps its whole row as well.
 */
public final class StoredRewards {
    private static final int ENTRY_BYTES = 16;

    private final IntArrayList firstEntry = IntArrayList.of(0);
    private final IntArrayList nexts = new IntArrayList();
    private final DoubleArrayList rewards = new DoubleArrayList();
    private final WholeRows wholeRows;

    private record Paid(int next, double probability, double reward, boolean done) {}

    private StoredRewards(WholeRows wholeRows) {
        this.wholeRows = wholeRows;
    }

    /** What a model pays. */
    public static StoredRewards of(Model model) {
        StoredRewards stored = new StoredRewards(new WholeRows());
        List<Paid> row = new ArrayList<>();
        TransitionVisitor collect = (next, probability, reward, done) -> {
            if (probability > 0) {
                row.add(new Paid(next, probability, reward, done));
            }
        };
        for (int step = 0; step < model.steps().orElse(1); step++) {
            for (int state = 0; state < model.states(); state++) {
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    row.clear();
                    model.forEachTransition(step, state, model.action(step, state, slot), collect);
                    stored.addRow(row);
                }
            }
        }
        stored.firstEntry.trim();
        stored.nexts.trim();
        stored.rewards.trim();
        return stored;
    }

    private void addRow(List<Paid> row) {
        row.sort(Comparator.comparingInt(Paid::next));
        boolean repeatsDiffer = false;
        for (int i = 0; i < row.size(); i++) {
            Paid paid = row.get(i);
            if (i == 0 || paid.reward != rewards.getDouble(rewards.size() - 1)) {
                if (i > 0 && paid.next == row.get(i - 1).next) {
                    repeatsDiffer = true;
                } else {
                    add(i == 0 ? 0 : paid.next, paid.reward);
                }
            }
        }
        if (repeatsDiffer) {
            int pair = firstEntry.size() - 1;
            row.forEach(paid -> wholeRows.add(pair, paid.next, paid.probability, paid.reward, paid.done));
        }
        firstEntry.add(nexts.size());
    }

    private void add(int next, double reward) {
        if (nexts.size() == nexts.elements().length) {
            Memory.grownCapacity("Named rewards", nexts.size() + 1L, ENTRY_BYTES);
        }
        nexts.add(next);
        rewards.add(reward);
    }

    /** Whether some next state pays several amounts in one row. */
    public boolean repeatsDiffer() {
        return !wholeRows.isEmpty();
    }

    /** For a model with the same pairs. */
    public RewardFunction on(Model model) {
        int steps = model.steps().orElse(1);
        int states = model.states();
        Memory.requireHeap("Named rewards", 4.0 * steps * states);
        int[][] firstPair = new int[steps][states];
        int pairs = 0;
        for (int step = 0; step < steps; step++) {
            for (int state = 0; state < states; state++) {
                firstPair[step][state] = pairs;
                pairs += model.actionCount(step, state);
            }
        }
        if (pairs != firstEntry.size() - 1) {
            throw new IllegalArgumentException("The rewards are for another model");
        }
        return new Lookup(model, firstPair);
    }

    private final class Lookup implements RewardFunction, RepeatRewards {
        private final Model model;
        private final int[][] firstPair;

        Lookup(Model model, int[][] firstPair) {
            this.model = model;
            this.firstPair = firstPair;
        }

        private int pair(int step, int state, int action) {
            int slot = model.indexOfAction(step, state, action);
            return slot < 0 ? -1 : firstPair[firstPair.length == 1 ? 0 : step][state] + slot;
        }

        @Override
        public double reward(int step, int state, int action, int next) {
            int pair = pair(step, state, action);
            int at = Arrays.binarySearch(nexts.elements(), firstEntry.getInt(pair), firstEntry.getInt(pair + 1), next);
            return rewards.getDouble(at >= 0 ? at : -at - 2);
        }

        @Override
        public boolean lists(int step, int state, int action) {
            return repeatsDiffer() && wholeRows.has(pair(step, state, action));
        }

        @Override
        public void forEachOutcome(int step, int state, int action, RepeatRewards.Sink sink) {
            wholeRows.visit(pair(step, state, action), sink);
        }
    }

    public void write(BinaryOutput out, boolean withWholeRows) throws IOException {
        if (withWholeRows) {
            wholeRows.write(out);
        }
        out.putInts(firstEntry.toIntArray()).putInts(nexts.toIntArray());
        for (int entry = 0; entry < rewards.size(); entry++) {
            out.putDouble(rewards.getDouble(entry));
        }
    }

    public static StoredRewards read(BinaryInput in, boolean withWholeRows) {
        StoredRewards stored = new StoredRewards(withWholeRows ? WholeRows.read(in) : new WholeRows());
        stored.firstEntry.clear();
        stored.firstEntry.addElements(0, in.getInts());
        for (int next : in.getInts()) {
            stored.add(next, in.getDouble());
        }
        return stored;
    }
}
