package org.bellvec.structured.survey;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.RandomStream;
import org.bellvec.structured.batch.Batcher;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Index;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.expectation.Expectation;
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
        Pairs pairs = structure.pairs();
        Expectation expectation = structure.expectation();
        long places = Space.count(expectation.asStated) > Memory.LONGEST_ARRAY
                ? expectation.index.fingerprint()
                : new Index(pairs, new Space(expectation.asStated), pairs.definition.copies).fingerprint();
        long hash = RandomStream.key(hashOfActions(), places);
        for (Factor factor : expectation.factors) {
            hash = RandomStream.key(hash, factor.fingerprint);
        }
        try (Tasks tasks = new Tasks(ModelOptions.defaults().withThreads(threads))) {
            for (int next = 0; next < pairs.definition.steps(); next++) {
                int step = next;
                List<Long> parts =
                        tasks.map("", pairs.states.size(), pairs.actions.size(), () -> new Hasher(step), Hasher::of);
                hash = RandomStream.key(
                        hash, parts.stream().mapToLong(Long::longValue).sum());
            }
        }
        return hash;
    }

    /** Of the longest runs of allowed actions at the first step: as {@link Arrays#hashCode} of their starts, ends and counts. */
    private long hashOfActions() {
        Pairs pairs = structure.pairs();
        boolean listed = !pairs.definition.conditions.isEmpty() || !pairs.definition.endings.isEmpty();
        IntArrayList edges = new IntArrayList();
        int starts = 1;
        int ends = 1;
        int counts = listed ? 31 : 1;
        for (int state = 0, runs = 0; listed && state < pairs.states.size(); state++) {
            edges.clear();
            structure.allowed().forEachRun(0, 0, state, 0, pairs.actions.size(), (_, _, from, to) -> {
                if (!edges.isEmpty() && edges.topInt() == from) {
                    edges.popInt();
                } else {
                    edges.add(from);
                }
                edges.add(to);
            });
            for (int edge = 0; edge < edges.size(); edge += 2, runs++) {
                starts = 31 * starts + edges.getInt(edge);
                ends = 31 * ends + edges.getInt(edge + 1);
            }
            counts = 31 * counts + runs;
        }
        return ((long) starts << 32) ^ (31L * ends + counts);
    }

    /** A sum over the pairs, so that stored checkpoints do not depend on how batches and tasks are cut. */
    private final class Hasher extends Batcher {
        private final List<Axis> computed = structure.pairs().definition.computedBeforeShocks();
        private final double[] rewards = new double[Columns.ROWS];
        private final double[] scratch = new double[Columns.ROWS];
        private long sum;

        Hasher(int step) {
            super(structure.pairs());
            batch.step = step;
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
