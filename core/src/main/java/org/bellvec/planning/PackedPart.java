package org.bellvec.planning;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.bellvec.backup.RowFacts;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.graph.Graph;
import org.bellvec.model.Model;
import org.bellvec.simd.Change;

/** Some of a graph's states, packed for the kernels, with the threads to sweep them. */
final class PackedPart implements AutoCloseable {
    final Problem problem;
    private final Graph graph;
    private final int[] states;
    private final IntArrayList pairOfSlot = new IntArrayList();
    private final int[] firstSlot;
    private final RowFacts facts;

    /** Takes the allowed pairs of the given states, in that order. Each state must keep a pair. An edge that leaves the part ends the episode, and pays its target's value {@code outside}. */
    PackedPart(Graph graph, int[] states, IntPredicate allowed, IntToDoubleFunction outside, SolveOptions options) {
        this.graph = graph;
        this.states = states;
        int[] placeOf = new int[graph.states()];
        Arrays.fill(placeOf, Graph.NONE);
        int mostPairs = 1;
        for (int place = 0; place < states.length; place++) {
            placeOf[states[place]] = place;
            mostPairs = Math.max(mostPairs, graph.firstPair(states[place] + 1) - graph.firstPair(states[place]));
        }
        firstSlot = new int[states.length];
        ModelBuilder builder = ModelBuilder.streaming(states.length, mostPairs);
        double cancellation = 0;
        for (int place = 0; place < states.length; place++) {
            firstSlot[place] = pairOfSlot.size();
            for (int pair = graph.firstPair(states[place]); pair < graph.firstPair(states[place] + 1); pair++) {
                if (allowed.test(pair)) {
                    addPair(builder, place, pair, placeOf, outside);
                    cancellation = Math.max(cancellation, graph.rewardSize(pair) - Math.abs(graph.reward(pair)));
                }
            }
        }
        Model model = builder.build();
        problem = new Problem(model, Criterion.total(), options);
        problem.onClose(model::close);
        RowFacts packed = problem.operator(0).facts();
        // The graph's rewards and probabilities are themselves sums and quotients of up to that many terms.
        int roundings = (int) Math.min(Integer.MAX_VALUE, 3L * graph.longestRow() + 4);
        facts = new RowFacts(
                roundings,
                packed.sumError(),
                packed.lowestReward(),
                packed.highestReward(),
                packed.cancellation() + cancellation,
                packed.canEnd());
    }

    private void addPair(ModelBuilder builder, int place, int pair, int[] placeOf, IntToDoubleFunction outside) {
        int slot = pairOfSlot.size() - firstSlot[place];
        pairOfSlot.add(pair);
        builder.actionReward(place, slot, graph.reward(pair));
        for (int edge = graph.firstEdge(pair); edge < graph.firstEdge(pair + 1); edge++) {
            int target = graph.target(edge);
            if (target != Graph.END && placeOf[target] != Graph.NONE) {
                builder.transition(place, slot, placeOf[target], graph.probability(edge));
            } else {
                builder.ending(
                        place,
                        slot,
                        place,
                        graph.probability(edge),
                        target == Graph.END ? 0 : outside.applyAsDouble(target));
            }
        }
    }

    int size() {
        return states.length;
    }

    int state(int place) {
        return states[place];
    }

    int pair(int place, int slot) {
        return pairOfSlot.getInt(firstSlot[place] + slot);
    }

    /** Bounds the distance between a computed sweep and the exact one of the user's model. */
    double noise(Change change) {
        return facts.backupError(change.largestValue() + change.largestDelta(), change.largestValue());
    }

    @Override
    public void close() {
        problem.close();
    }
}
