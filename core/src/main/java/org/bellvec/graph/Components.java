package org.bellvec.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;

/** Strongly connected components, by Tarjan's algorithm. Every edge leads to the same component or a lower one. */
public final class Components {
    private final Graph graph;
    private final BitSet pairs;
    private final int[] componentOf;
    private final int[] order;
    private int count;
    private int ordered;

    /** Of the graph with these pairs alone. */
    public Components(Graph graph, BitSet pairs) {
        this.graph = graph;
        this.pairs = pairs;
        componentOf = new int[graph.states()];
        order = new int[graph.states()];
        Arrays.fill(componentOf, Graph.NONE);
        new Search().run();
    }

    public int of(int state) {
        return componentOf[state];
    }

    /** The states by ascending component. Within one, those found last come first. */
    public int[] order() {
        return order;
    }

    private final class Search {
        /** From 1, so that 0 means unseen. */
        private final int[] number = new int[graph.states()];

        private final int[] lowest = new int[graph.states()];
        private final IntArrayList open = new IntArrayList();

        /** The pair and the edge that each state on the path goes on from. */
        private final IntArrayList path = new IntArrayList();

        private int seen;

        void run() {
            for (int root = 0; root < graph.states(); root++) {
                int next = number[root] == 0 ? enter(root, Graph.NONE) : Graph.NONE;
                while (next != Graph.NONE) {
                    next = advance(next);
                }
            }
        }

        private int enter(int state, int parent) {
            number[state] = ++seen;
            lowest[state] = seen;
            open.push(state);
            path.push(parent);
            path.push(graph.firstPair(state));
            path.push(graph.firstEdge(graph.firstPair(state)));
            return state;
        }

        /** Goes on from the state at the end of the path, and returns the one that is there afterwards. */
        private int advance(int state) {
            int edge = path.popInt();
            for (int pair = path.popInt(); pair < graph.firstPair(state + 1); edge = graph.firstEdge(++pair)) {
                for (; pairs.get(pair) && edge < graph.firstEdge(pair + 1); edge++) {
                    int target = graph.target(edge);
                    if (target != Graph.END && number[target] == 0) {
                        path.push(pair);
                        path.push(edge + 1);
                        return enter(target, state);
                    }
                    if (target != Graph.END && componentOf[target] == Graph.NONE) {
                        lowest[state] = Math.min(lowest[state], number[target]);
                    }
                }
            }
            return leave(state);
        }

        private int leave(int state) {
            int parent = path.popInt();
            if (lowest[state] == number[state]) {
                int member;
                do {
                    member = open.popInt();
                    componentOf[member] = count;
                    order[ordered++] = member;
                } while (member != state);
                count++;
            } else {
                lowest[parent] = Math.min(lowest[parent], lowest[state]);
            }
            return parent;
        }
    }
}
