package org.bellvec.graph;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.bellvec.runtime.CountedArena;

/** For each state, and for {@link Graph#END}, the pairs that lead to it, ascending. It takes four bytes an edge, off the heap. */
public final class Predecessors {
    private final Arena arena = CountedArena.confined();
    /** By target + 1, which makes room for the end. */
    private final int[] first;

    private final MemorySegment pairs;

    Predecessors(Graph graph, Targets targets) {
        first = new int[graph.states() + 3];
        int edges = targets.from(graph.pairs());
        for (int edge = 0; edge < edges; edge++) {
            first[targets.at(edge) + 3]++;
        }
        for (int i = 1; i < first.length; i++) {
            first[i] += first[i - 1];
        }
        pairs = arena.allocate(JAVA_INT, edges);
        for (int pair = 0; pair < graph.pairs(); pair++) {
            for (int edge = targets.from(pair); edge < targets.from(pair + 1); edge++) {
                pairs.setAtIndex(JAVA_INT, first[targets.at(edge) + 2]++, pair);
            }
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
