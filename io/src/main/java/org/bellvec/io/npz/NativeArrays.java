package org.bellvec.io.npz;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.bellvec.io.format.Selection;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.storage.Frame;
import org.bellvec.storage.RowFeed;

/**
 * QuantEcon's pair form in memory that the caller owns, read where it lies. Each pair has a double in {@code R}, and an int in {@code s_indices}
 * and {@code a_indices}. Each entry has a double in {@code data}, and may have a double in {@code rewards} and a byte in {@code done}.
 * There may be a {@code start} distribution. Rows are dense, unless there are ints in {@code indices} and longs in {@code indptr}.
 */
public final class NativeArrays {
    private final int states;
    private final Labels stateLabels;
    private final Labels actionLabels;
    private final Map<String, MemorySegment> arrays = new HashMap<>();
    private final Map<String, MemorySegment> otherRewards = new LinkedHashMap<>();
    private String rewardName = "";

    public NativeArrays(Labels states, Labels actions) {
        this.states = states.size();
        stateLabels = states;
        actionLabels = actions;
    }

    /** The memory must stay as it is until {@link #pack} has returned. */
    public void put(String name, long address, long bytes) {
        arrays.put(name, at(address, bytes));
    }

    /** Names the rewards in {@code R}. */
    public void nameRewards(String name) {
        rewardName = name;
    }

    /** More rewards, with a double for each pair. */
    public void putRewards(String name, long address, long bytes) {
        otherRewards.put(name, at(address, bytes));
    }

    @SuppressWarnings("restricted") // Only the caller knows the array's size.
    public static MemorySegment at(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    /** Unlike {@link MemorySegment#toArray}, this makes no heap segment. */
    public static double[] doubles(MemorySegment segment) {
        double[] copy = new double[Math.toIntExact(segment.byteSize() / Double.BYTES)];
        MemorySegment.copy(segment, JAVA_DOUBLE, 0, copy, 0, copy.length);
        return copy;
    }

    private MemorySegment array(String name) {
        return arrays.getOrDefault(name, MemorySegment.NULL);
    }

    public Model pack(ModelOptions options) {
        Model rows = packRows(options);
        try {
            Model model = rewardName.isEmpty() ? rows : Selection.marked(rows.withRewardName(rewardName));
            for (Map.Entry<String, MemorySegment> other : otherRewards.entrySet()) {
                model = model.withNamedRewards(
                        other.getKey(),
                        PairRewards.ofPairs(rows, other.getValue(), array("s_indices"), array("a_indices")));
            }
            return model;
        } catch (RuntimeException e) {
            rows.close();
            throw e;
        }
    }

    private Model packRows(ModelOptions options) {
        MemorySegment pairStates = array("s_indices");
        MemorySegment pairActions = array("a_indices");
        MemorySegment rewards = array("R");
        PairTable table = new PairTable(
                Frame.numbered(states, actionLabels.size())
                        .withStates(stateLabels)
                        .withActions(actionLabels),
                new PairTable.Columns(
                        Math.toIntExact(rewards.byteSize() / Double.BYTES),
                        pair -> pairStates.getAtIndex(JAVA_INT, pair),
                        pair -> pairActions.getAtIndex(JAVA_INT, pair),
                        pair -> rewards.getAtIndex(JAVA_DOUBLE, pair)));
        requireRowsInOrder();
        if (!arrays.containsKey("start")) {
            return table.pack(Rows::new, options);
        }
        double[] weights = doubles(array("start"));
        if (weights.length != states) {
            throw new IllegalArgumentException(
                    "The start has " + weights.length + " entries for " + states + " states");
        }
        StartDistribution start = StartDistribution.of(weights);
        return table.pack(Rows::new, options).withStart(start);
    }

    private void requireRowsInOrder() {
        MemorySegment pointers = array("indptr");
        long entries = Math.min(
                array("data").byteSize() / Double.BYTES, array("indices").byteSize() / Integer.BYTES);
        long previous = 0;
        for (long row = 0; row < pointers.byteSize() / Long.BYTES; row++) {
            long start = pointers.getAtIndex(JAVA_LONG, row);
            if (start < previous || start > entries) {
                throw new IllegalArgumentException("indptr must ascend from 0 to " + entries);
            }
            previous = start;
        }
    }

    private final class Rows implements PairRows {
        private final MemorySegment data = array("data");
        private final MemorySegment indices = array("indices");
        private final MemorySegment pointers = array("indptr");
        private final MemorySegment rewards = array("rewards");
        private final MemorySegment done = array("done");
        private final boolean dense = pointers.byteSize() == 0;
        private int[] successors = IntStream.range(0, dense ? states : 0).toArray();
        private double[] probabilities = new double[successors.length];

        private long start(int pair) {
            return dense ? (long) pair * states : pointers.getAtIndex(JAVA_LONG, pair);
        }

        @Override
        public void visit(int pair, double reward, TransitionVisitor visitor) {
            for (long from = start(pair), at = from, end = start(pair + 1); at < end; at++) {
                double probability = data.getAtIndex(JAVA_DOUBLE, at);
                if (probability != 0) {
                    visitor.visit(
                            dense ? (int) (at - from) : indices.getAtIndex(JAVA_INT, at),
                            probability,
                            rewards.byteSize() > 0 ? reward + rewards.getAtIndex(JAVA_DOUBLE, at) : reward,
                            done.byteSize() > 0 && done.get(JAVA_BYTE, at) != 0);
                }
            }
        }

        @Override
        public boolean isPlain(int pair) {
            long from = start(pair);
            long end = start(pair + 1);
            return rewards.byteSize() + done.byteSize() == 0
                    && areProbabilities(from, end)
                    && (dense || ascend(from, end));
        }

        private boolean areProbabilities(long from, long end) {
            long bits = 0;
            for (long at = from; at < end; at++) {
                bits |= data.getAtIndex(JAVA_LONG, at);
            }
            // As longs, the doubles from 0 to 2 are those whose two highest bits are clear.
            return bits >>> 62 == 0;
        }

        private boolean ascend(long from, long end) {
            boolean all = true;
            int previous = -1;
            for (long at = from; at < end; at++) {
                int next = indices.getAtIndex(JAVA_INT, at);
                all &= next > previous;
                previous = next;
            }
            return all && previous < states;
        }

        @Override
        public void visitAll(int pair, double reward, RowFeed feed) {
            long from = start(pair);
            int length = (int) (start(pair + 1) - from);
            if (length > successors.length) {
                successors = new int[length + length / 4];
                probabilities = new double[successors.length];
            }
            if (!dense) {
                MemorySegment.copy(indices, JAVA_INT, Integer.BYTES * from, successors, 0, length);
            }
            MemorySegment.copy(data, JAVA_DOUBLE, Double.BYTES * from, probabilities, 0, length);
            feed.visitAll(successors, probabilities, length, reward);
        }
    }
}
