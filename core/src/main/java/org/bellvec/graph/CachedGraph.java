package org.bellvec.graph;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.bellvec.model.ModelSummary;
import org.bellvec.runtime.CountedArena;
import org.bellvec.runtime.Meter;

/**
 * Another graph's rows, read once and kept off the heap. Unpacking a row from the kernels' layout costs several times as much as
 * using it, and a solve reads each some dozens of times.
 */
public final class CachedGraph extends Graph {
    /** Past this many pairs and transitions, a second copy of the model is not worth its memory. */
    private static final long MOST_ENTRIES = 1 << 22;

    /** About what a pair or a transition takes. */
    private static final long BYTES_PER_ENTRY = 48;

    private final Arena arena = CountedArena.confined();
    private final Meter meter;
    private final int[] firstWord;
    private final MemorySegment words;

    private CachedGraph(Graph graph, long entries, Meter meter) {
        super(IntStream.rangeClosed(0, graph.states()).map(graph::firstPair).toArray(), graph.weightError());
        this.meter = meter;
        firstWord = new int[graph.pairs()];
        try {
            MemorySegment room = arena.allocate(JAVA_DOUBLE, BYTES_PER_ENTRY / Double.BYTES * entries);
            Row row = new Row();
            for (int pair = 0, used = 0; pair < graph.pairs(); used += row.words(), pair++) {
                long needed = (long) Double.BYTES
                        * Math.addExact(used, graph.read(pair, row).words());
                if (needed > room.byteSize()) {
                    room = arena.allocate(2 * needed, Double.BYTES).copyFrom(room);
                }
                firstWord[pair] = used;
                row.store(room, used);
            }
            words = room;
        } catch (RuntimeException | Error e) {
            arena.close();
            throw e;
        }
    }

    /** The graph itself if the model is too large to copy. The graph has no index of predecessors yet. */
    public static Graph ifSmall(Graph graph, ModelSummary model, long memoryLimit, Meter meter) {
        long entries = model.pairs() + model.transitions();
        return entries <= Math.min(MOST_ENTRIES, memoryLimit / BYTES_PER_ENTRY)
                ? new CachedGraph(graph, entries, meter)
                : graph;
    }

    @Override
    public Row read(int pair, Row row) {
        row.load(words, firstWord[pair]);
        return counted(row, meter);
    }

    @Override
    public void close() {
        super.close();
        arena.close();
    }
}
