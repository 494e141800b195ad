package org.bellvec.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Strongly connected components (Tarjan 1972). Every edge leads to the same component or a lower one. Within a component
 * the states are in the order that the search left them, so most come after their successors.
 */
public final class Components {
    private final int[] componentOf;
    private final int[] members;
    private final IntArrayList firstMember = IntArrayList.of(0);

    /** Of the graph with these pairs alone. */
    public Components(Graph graph, IntPredicate pairs) {
        componentOf = new int[graph.states()];
        members = new int[graph.states()];
        Arrays.fill(componentOf, Graph.NONE);
        new Search(graph, pairs).run();
    }

    public int count() {
        return firstMember.size() - 1;
    }

    public int of(int state) {
        return componentOf[state];
    }

    public int size(int component) {
        return firstMember.getInt(component + 1) - firstMember.getInt(component);
    }

    public int member(int component, int index) {
        return members[firstMember.getInt(component) + index];
    }

    public int[] members(int component) {
        return Arrays.copyOfRange(members, firstMember.getInt(component), firstMember.getInt(component + 1));
    }

    private final class Search {
        private final Graph graph;
        private final IntPredicate pairs;

        /** From 1, so that 0 means unseen. */
        private final int[] number;

        private final int[] lowest;
        private final int[] nextPair;
        /** Each state on the path, as its complement, followed by the targets of its current pair that are still to try. */
        private final IntArrayList pending = new IntArrayList();

        private final IntArrayList path = new IntArrayList();
        /** States that the search has left, and whose component is not yet known. */
        private final IntArrayList open = new IntArrayList();

        private int seen;
        private int assigned;

        Search(Graph graph, IntPredicate pairs) {
            this.graph = graph;
            this.pairs = pairs;
            number = new int[graph.states()];
            lowest = new int[graph.states()];
            nextPair = new int[graph.states()];
        }

        void run() {
            for (int root = 0; root < graph.states(); root++) {
                if (number[root] == 0) {
                    enter(root);
                }
                while (!path.isEmpty()) {
                    advance(path.topInt());
                }
            }
        }

        private void enter(int state) {
            number[state] = ++seen;
            lowest[state] = seen;
            nextPair[state] = graph.firstPair(state);
            path.push(state);
            pending.push(~state);
        }

        private void advance(int state) {
            if (pending.topInt() >= 0) {
                int target = pending.popInt();
                if (number[target] == 0) {
                    enter(target);
                } else if (componentOf[target] == Graph.NONE) {
                    lowest[state] = Math.min(lowest[state], number[target]);
                }
            } else if (nextPair[state] < graph.firstPair(state + 1)) {
                pushTargets(nextPair[state]++);
            } else {
                leave(state);
            }
        }

        private void pushTargets(int pair) {
            if (pairs.test(pair)) {
                Targets targets = graph.targetsOf(pair);
                for (int edge = targets.from(pair + 1) - 1; edge >= targets.from(pair); edge--) {
                    if (targets.at(edge) != Graph.END) {
                        pending.push(targets.at(edge));
                    }
                }
            }
        }

        private void leave(int state) {
            pending.popInt();
            path.popInt();
            open.push(state);
            if (lowest[state] < number[state]) {
                lowest[path.topInt()] = Math.min(lowest[path.topInt()], lowest[state]);
                return;
            }
            int from = open.size();
            while (from > 0 && number[open.getInt(from - 1)] >= number[state]) {
                componentOf[open.getInt(--from)] = count();
            }
            open.getElements(from, members, assigned, open.size() - from);
            assigned += open.size() - from;
            firstMember.add(assigned);
            open.size(from);
        }
    }
}
