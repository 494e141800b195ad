package org.bellvec.io.format;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import org.bellvec.io.binary.BinaryInput;
import org.bellvec.io.binary.BinaryOutput;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.RepeatRewards;

/** The outcomes of some of a model's pairs, which come in ascending order. */
final class WholeRows {
    private static final int OUTCOME_BYTES = 24;

    private final Int2IntOpenHashMap firstOutcome = new Int2IntOpenHashMap();
    private final IntArrayList pairs = new IntArrayList();

    /** The complement, where the episode ends. */
    private final IntArrayList nexts = new IntArrayList();

    private final DoubleArrayList probabilities = new DoubleArrayList();
    private final DoubleArrayList rewards = new DoubleArrayList();

    void add(int pair, int next, double probability, double reward, boolean done) {
        if (pairs.size() == pairs.elements().length) {
            Memory.grownCapacity("Named rewards", pairs.size() + 1L, OUTCOME_BYTES);
        }
        firstOutcome.putIfAbsent(pair, pairs.size());
        pairs.add(pair);
        nexts.add(done ? ~next : next);
        probabilities.add(probability);
        rewards.add(reward);
    }

    boolean isEmpty() {
        return pairs.isEmpty();
    }

    boolean has(int pair) {
        return firstOutcome.containsKey(pair);
    }

    void visit(int pair, RepeatRewards.Sink sink) {
        for (int at = firstOutcome.get(pair); at < pairs.size() && pairs.getInt(at) == pair; at++) {
            int next = nexts.getInt(at);
            sink.accept(next < 0 ? ~next : next, probabilities.getDouble(at), rewards.getDouble(at), next < 0);
        }
    }

    void write(BinaryOutput out) throws IOException {
        out.putInt(pairs.size());
        for (int at = 0; at < pairs.size(); at++) {
            out.putInt(pairs.getInt(at))
                    .putInt(nexts.getInt(at))
                    .putDouble(probabilities.getDouble(at))
                    .putDouble(rewards.getDouble(at));
        }
    }

    static WholeRows read(BinaryInput in) {
        WholeRows rows = new WholeRows();
        for (int left = in.getCount(OUTCOME_BYTES); left > 0; left--) {
            int pair = in.getInt();
            int next = in.getInt();
            rows.add(pair, next < 0 ? ~next : next, in.getDouble(), in.getDouble(), next < 0);
        }
        return rows;
    }
}
