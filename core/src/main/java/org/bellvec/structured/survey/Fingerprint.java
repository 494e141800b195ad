package org.bellvec.structured.survey;

import java.util.List;
import java.util.OptionalLong;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.RandomStream;
import org.bellvec.structured.batch.Batcher;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.expectation.Factor;
import org.bellvec.structured.expectation.Structure;

/** A hash of a problem's rows. It takes a pass over all pairs and only checkpoints ask for it, so it is found on demand. Thread-safe. */
public final class Fingerprint {
    private final Structure structure;
    private final int threads;
    private OptionalLong known = OptionalLong.empty();

    Fingerprint(Structure structure, int threads) {
        this.structure = structure;
        this.threads = threads;
    }

    public synchronized long get() {
        if (known.isEmpty()) {
            known = OptionalLong.of(find());
        }
        return known.getAsLong();
    }

    private long find() {
        long hash = RandomStream.key(
                structure.allowed().fingerprint(), structure.expectation().index.fingerprint());
        for (Factor factor : structure.expectation().factors) {
            hash = RandomStream.key(hash, factor.fingerprint);
        }
        Pairs pairs = structure.pairs();
        try (Tasks tasks = new Tasks(ModelOptions.defaults().withThreads(threads))) {
            List<Long> parts = tasks.map("", pairs.states.size(), pairs.actions.size(), Hasher::new, Hasher::of);
            return RandomStream.key(
                    hash, parts.stream().mapToLong(Long::longValue).sum());
        }
    }

    /** A sum over the pairs, so that stored checkpoints do not depend on how batches and tasks are cut. */
    private final class Hasher extends Batcher {
        private final List<Axis> computed = structure.pairs().definition.computedBeforeShocks();
        private final double[] rewards = new double[Columns.ROWS];
        private final double[] scratch = new double[Columns.ROWS];
        private long sum;

        Hasher() {
            super(structure.pairs());
        }

        long of(int from, int to) {
            sum = 0;
            takeStates(structure.allowed(), from, to);
            flush();
            return sum;
        }

        @Override
        public void handle() {
            structure.rewards().evaluate(batch, rewards, scratch);
            sum += hash(0, rows.states(), rows.actions(), rewards);
            for (int i = 0; i < computed.size(); i++) {
                sum += hash(i + 1, rows.states(), rows.actions(), batch.column(computed.get(i)));
            }
        }

        private long hash(int column, int[] states, int[] actions, double[] numbers) {
            long hash = 0;
            for (int row = 0, size = rows.size(); row < size; row++) {
                long place = (((long) states[row] << 32) + actions[row]) * 0x9E3779B97F4A7C15L + column;
                long bits = (Double.doubleToRawLongBits(numbers[row]) ^ place) * 0xBF58476D1CE4E5B9L;
                hash += (bits ^ (bits >>> 32)) * (2 * place + 1);
            }
            return hash;
        }
    }
}
