package org.bellvec.planning;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.bellvec.model.Model;
import org.bellvec.model.TransitionVisitor;

/**
 * The states by their distance to where episodes end, or to a given root if none do. Within a level each sits at the mean
 * place of its successors in the level before, which keeps a lattice's rows in line.
 */
final class FlowOrder {
    private final int[] firstPredecessor;
    private final int[] predecessors;
    private final int[] states;
    private final int[] levelOf;
    private final double[] placeSums;
    private final int[] placeCounts;
    private int size;
    private int levels;

    private FlowOrder(Model model) {
        int count = model.states();
        states = new int[count];
        levelOf = new int[count];
        placeSums = new double[count];
        placeCounts = new int[count];
        firstPredecessor = new int[count + 2];
        IntArrayList edges = distinctEdges(model);
        for (int state = 0; state < count; state++) {
            firstPredecessor[state + 2] += firstPredecessor[state + 1];
        }
        predecessors = new int[edges.size() / 2];
        for (int i = 0; i < edges.size(); i += 2) {
            predecessors[firstPredecessor[edges.getInt(i + 1) + 1]++] = edges.getInt(i);
        }
    }

    /** Also counts each state's predecessors, and makes the first level of the states that can end. */
    private IntArrayList distinctEdges(Model model) {
        IntArrayList edges = new IntArrayList();
        int[] lastSource = new int[states.length];
        Arrays.fill(lastSource, -1);
        for (int i = 0; i < states.length; i++) {
            int state = i;
            TransitionVisitor visitor = (next, _, _, done) -> {
                if (done) {
                    addRoot(state);
                } else if (lastSource[next] != state) {
                    lastSource[next] = state;
                    edges.add(state);
                    edges.add(next);
                    firstPredecessor[next + 2]++;
                }
            };
            for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                model.forEachTransition(0, state, model.action(0, state, slot), visitor);
            }
            if (model.actionCount(0, state) == 0) {
                addRoot(state);
            }
        }
        return edges;
    }

    static FlowOrder of(Model model, int fallbackRoot) {
        FlowOrder order = new FlowOrder(model);
        if (order.size == 0) {
            order.addRoot(fallbackRoot);
        }
        order.spreadFrom(0);
        for (int state = 0; state < model.states(); state++) {
            int known = order.size;
            order.addRoot(state);
            order.spreadFrom(known);
        }
        return order;
    }

    private void addRoot(int state) {
        if (levelOf[state] == 0) {
            levelOf[state] = 1;
            states[size++] = state;
        }
    }

    private void spreadFrom(int first) {
        int from = first;
        for (int level = 2; from < size; level++) {
            int to = size;
            for (int place = from; place < to; place++) {
                for (int i = firstPredecessor[states[place]]; i < firstPredecessor[states[place] + 1]; i++) {
                    reach(predecessors[i], level, place);
                }
            }
            IntArrays.quickSort(
                    states,
                    to,
                    size,
                    (a, b) -> Double.compare(placeSums[a] / placeCounts[a], placeSums[b] / placeCounts[b]));
            levels = Math.max(levels, level - 1);
            from = to;
        }
    }

    private void reach(int state, int level, int successorPlace) {
        if (levelOf[state] == 0) {
            levelOf[state] = level;
            states[size++] = state;
        }
        if (levelOf[state] == level) {
            placeSums[state] += successorPlace;
            placeCounts[state]++;
        }
    }

    int[] states() {
        return states;
    }

    int levels() {
        return levels;
    }
}
