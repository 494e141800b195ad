package org.bellvec.graph;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.runtime.CountedArena;
import org.bellvec.runtime.Memory;

/** Each pair's targets, at four bytes an edge, off the heap. A search reads them many times faster than whole rows out of order. */
final class Targets {
    private final int[] firstEdge;
    private Arena arena = CountedArena.confined();
    private MemorySegment targets;

    Targets(Graph graph) {
        firstEdge = new int[graph.pairs() + 1];
        try {
            targets = arena.allocate(JAVA_INT, 2L * graph.pairs());
            list(graph);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private void list(Graph graph) {
        Row row = new Row();
        long edges = 0;
        for (int pair = 0; pair < graph.pairs(); pair++) {
            long needed = edges + graph.read(pair, row).size();
            requireIndexable(needed);
            if (needed * Integer.BYTES > targets.byteSize()) {
                // The rows so far suggest the total, unless they are few.
                double expected = 1.1 * (double) needed * graph.pairs() / (pair + 1);
                grow(Math.clamp((long) expected, needed + needed / 4, 4 * needed));
            }
            for (int edge = 0; edge < row.size(); edge++) {
                targets.setAtIndex(JAVA_INT, edges++, row.target(edge));
            }
            firstEdge[pair + 1] = (int) edges;
        }
    }

    private void grow(long edges) {
        try (Arena _ = arena) {
            arena = CountedArena.confined();
            targets = arena.allocate(JAVA_INT, edges).copyFrom(targets);
        }
    }

    static void requireIndexable(long edges) {
        if (edges > Memory.LONGEST_ARRAY) {
            throw new MemoryLimitException(
                    "The model's graph", 4.0 * (double) edges, "the largest index", 4L * Memory.LONGEST_ARRAY);
        }
    }

    /** Where a pair's edges start, and those of the one before end. */
    int from(int pair) {
        return firstEdge[pair];
    }

    int at(int edge) {
        return targets.getAtIndex(JAVA_INT, edge);
    }

    void close() {
        arena.close();
    }
}
