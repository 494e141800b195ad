package org.bellvec.graph;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.runtime.CountedArena;
import org.bellvec.runtime.Memory;

/** For each state, and for {@link Graph#END}, the pairs that lead to it, ascending. It takes four bytes an edge, off the heap. */
public final class Predecessors {
    private final Arena arena = CountedArena.confined();
    /** By target + 1, which makes room for the end. */
    private final int[] first;

    private final MemorySegment pairs;

    Predecessors(Graph graph) {
        first = new int[graph.states() + 3];
        try (Arena scratch = CountedArena.confined()) {
            int[] firstEdge = new int[graph.pairs() + 1];
            MemorySegment targets = listTargets(graph, firstEdge, scratch);
            for (int i = 1; i < first.length; i++) {
                first[i] += first[i - 1];
            }
            pairs = arena.allocate(JAVA_INT, firstEdge[graph.pairs()]);
            for (int pair = 0; pair < graph.pairs(); pair++) {
                for (int edge = firstEdge[pair]; edge < firstEdge[pair + 1]; edge++) {
                    pairs.setAtIndex(JAVA_INT, first[targets.getAtIndex(JAVA_INT, edge) + 2]++, pair);
                }
            }
        }
    }

    /** Keeps the targets while it counts them, since reading the rows is most of the cost. */
    private MemorySegment listTargets(Graph graph, int[] firstEdge, Arena scratch) {
        MemorySegment targets = scratch.allocate(JAVA_INT, 2L * graph.pairs());
        Row row = new Row();
        long edges = 0;
        for (int pair = 0; pair < graph.pairs(); pair++) {
            long needed = edges + graph.read(pair, row).size();
            requireIndexable(needed);
            if (needed * Integer.BYTES > targets.byteSize()) {
                targets = scratch.allocate(JAVA_INT, 2 * needed).copyFrom(targets);
            }
            for (int edge = 0; edge < row.size(); edge++) {
                targets.setAtIndex(JAVA_INT, edges++, row.target(edge));
                first[row.target(edge) + 3]++;
            }
            firstEdge[pair + 1] = (int) edges;
        }
        return targets;
    }

    static void requireIndexable(long edges) {
        if (edges > Memory.LONGEST_ARRAY) {
            throw new MemoryLimitException(
                    "The model's graph", 4.0 * (double) edges, "the largest index", 4L * Memory.LONGEST_ARRAY);
        }
    }

    public int from(int target) {
        return first[target + 1];
    }

    public int to(int target) {
        return first[target + 2];
    }

    public int pair(int index) {
        return pairs.getAtIndex(JAVA_INT, index);
    }

    void close() {
        arena.close();
    }
}
