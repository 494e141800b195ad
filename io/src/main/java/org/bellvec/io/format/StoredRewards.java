package org.bellvec.io.format;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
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

/**
 * Rewards without their transitions. Each pair has a run of entries by ascending next state, and an entry holds for its state and
 * those up to the next entry's. So a pair that pays the same whatever happens has one.
 */
public final class StoredRewards {
    private static final int ENTRY_BYTES = 16;

    private final IntArrayList firstEntry = IntArrayList.of(0);
    private final IntArrayList nexts = new IntArrayList();
    private final DoubleArrayList rewards = new DoubleArrayList();
    private boolean averaged;

    private record Paid(int next, double probability, double reward) {}

    private StoredRewards() {}

    /** What a model pays. Outcomes with the same next state get their mean. */
    public static StoredRewards of(Model model) {
        StoredRewards stored = new StoredRewards();
        List<Paid> row = new ArrayList<>();
        TransitionVisitor collect = (next, probability, reward, _) -> {
            if (probability > 0) {
                row.add(new Paid(next, probability, reward));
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
        for (int from = 0, to = 1; from < row.size(); to++) {
            if (to == row.size() || row.get(to).next != row.get(from).next) {
                double reward = to - from == 1 ? row.get(from).reward : mean(row.subList(from, to));
                if (from == 0 || reward != rewards.getDouble(rewards.size() - 1)) {
                    add(from == 0 ? 0 : row.get(from).next, reward);
                }
                from = to;
            }
        }
        firstEntry.add(nexts.size());
    }

    private double mean(List<Paid> repeats) {
        if (repeats.stream().allMatch(paid -> paid.reward == repeats.getFirst().reward)) {
            return repeats.getFirst().reward;
        }
        averaged = true;
        BigDecimal weight = BigDecimal.ZERO;
        BigDecimal sum = BigDecimal.ZERO;
        for (Paid paid : repeats) {
            weight = weight.add(new BigDecimal(paid.probability));
            sum = sum.add(new BigDecimal(paid.probability).multiply(new BigDecimal(paid.reward)));
        }
        return sum.divide(weight, MathContext.DECIMAL128).doubleValue();
    }

    private void add(int next, double reward) {
        if (nexts.size() == nexts.elements().length) {
            Memory.grownCapacity("Named rewards", nexts.size() + 1L, ENTRY_BYTES);
        }
        nexts.add(next);
        rewards.add(reward);
    }

    /** Whether some outcomes lost their own rewards to a mean. */
    public boolean isAveraged() {
        return averaged;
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
        return (step, state, action, next) -> {
            int pair = firstPair[steps == 1 ? 0 : step][state] + model.indexOfAction(step, state, action);
            int at = Arrays.binarySearch(nexts.elements(), firstEntry.getInt(pair), firstEntry.getInt(pair + 1), next);
            return rewards.getDouble(at >= 0 ? at : -at - 2);
        };
    }

    public void write(BinaryOutput out) throws IOException {
        out.putInts(firstEntry.toIntArray()).putInts(nexts.toIntArray());
        for (int entry = 0; entry < rewards.size(); entry++) {
            out.putDouble(rewards.getDouble(entry));
        }
    }

    public static StoredRewards read(BinaryInput in) {
        StoredRewards stored = new StoredRewards();
        stored.firstEntry.clear();
        stored.firstEntry.addElements(0, in.getInts());
        for (int next : in.getInts()) {
            stored.add(next, in.getDouble());
        }
        return stored;
    }
}
