package org.bellvec.graph;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;
import org.bellvec.runtime.Memory;

/** A stationary model as flat arrays that can be walked both ways. Higher rewards are better. Read-only once built. */
public final class Graph {
    /** In place of a successor: the episode ends. */
    public static final int END = -1;

    /** In place of a pair or a component. */
    public static final int NONE = -1;

    private final int[] firstPair;
    private final int[] stateOfPair;
    private final int[] firstEdge;
    private final int[] targets;
    private final double[] probabilities;
    private final double[] rewards;
    private final double[] rewardSizes;
    private final int longestRow;
    private int[] firstIncoming = {};
    private int[] incoming = {};

    private Graph(Builder builder) {
        firstPair = builder.firstPair.toIntArray();
        stateOfPair = builder.stateOfPair.elements();
        firstEdge = builder.firstEdge.elements();
        targets = builder.targets.elements();
        probabilities = builder.probabilities.elements();
        rewards = builder.rewards.elements();
        rewardSizes = builder.rewardSizes.elements();
        longestRow = builder.longestRow;
    }

    public int states() {
        return firstPair.length - 1;
    }

    public int pairs() {
        return firstPair[states()];
    }

    public int edges() {
        return firstEdge[pairs()];
    }

    public int firstPair(int state) {
        return firstPair[state];
    }

    public int stateOf(int pair) {
        return stateOfPair[pair];
    }

    public int firstEdge(int pair) {
        return firstEdge[pair];
    }

    public int target(int edge) {
        return targets[edge];
    }

    public double probability(int edge) {
        return probabilities[edge];
    }

    public double reward(int pair) {
        return rewards[pair];
    }

    /** The sum of the sizes of the terms that were rounded into the reward; 0 if it is exact. */
    public double rewardSize(int pair) {
        return rewardSizes[pair];
    }

    /** The most terms in any sum that led to a reward or a probability here. */
    public int longestRow() {
        return longestRow;
    }

    /** Where the pairs that lead to a state start among the {@link #incoming} ones. */
    public int firstIncoming(int state) {
        if (firstIncoming.length == 0) {
            reverse();
        }
        return firstIncoming[state];
    }

    public int incoming(int index) {
        return incoming[index];
    }

    private void reverse() {
        int[] first = new int[states() + 2];
        for (int edge = 0; edge < edges(); edge++) {
            first[targets[edge] + 2] += targets[edge] == END ? 0 : 1;
        }
        for (int state = 0; state < states(); state++) {
            first[state + 2] += first[state + 1];
        }
        incoming = new int[first[states() + 1]];
        for (int pair = 0; pair < pairs(); pair++) {
            for (int edge = firstEdge[pair]; edge < firstEdge[pair + 1]; edge++) {
                if (targets[edge] != END) {
                    incoming[first[targets[edge] + 1]++] = pair;
                }
            }
        }
        firstIncoming = first;
    }

    /** Whether some edge of the pair has a target, which may be {@link #END}, that passes the test. */
    public boolean leadsTo(int pair, IntPredicate test) {
        for (int edge = firstEdge[pair]; edge < firstEdge[pair + 1]; edge++) {
            if (test.test(targets[edge])) {
                return true;
            }
        }
        return false;
    }

    /** The state's first pair that passes the test, or {@link #NONE}. */
    public int findPair(int state, IntPredicate test) {
        for (int pair = firstPair[state]; pair < firstPair[state + 1]; pair++) {
            if (test.test(pair)) {
                return pair;
            }
        }
        return NONE;
    }

    /** Takes a pair's edges and then ends the pair; takes a state's pairs and then ends the state. */
    public static final class Builder {
        private final IntArrayList firstPair = IntArrayList.of(0);
        private final IntArrayList stateOfPair;
        private final IntArrayList firstEdge;
        private final IntArrayList targets;
        private final DoubleArrayList probabilities;
        private final DoubleArrayList rewards;
        private final DoubleArrayList rewardSizes;
        private int longestRow;

        /** The counts are estimates, and {@code longestRow} is that of the graph that this one is made from. */
        public Builder(long pairs, long edges, int longestRow) {
            Memory.grownCapacity("The model's graph", edges, 1);
            Memory.requireHeap("The model's graph", 2 * (28.0 * (double) pairs + 16.0 * (double) edges));
            this.longestRow = longestRow;
            stateOfPair = new IntArrayList((int) pairs);
            firstEdge = new IntArrayList((int) pairs + 1);
            targets = new IntArrayList((int) edges);
            probabilities = new DoubleArrayList((int) edges);
            rewards = new DoubleArrayList((int) pairs);
            rewardSizes = new DoubleArrayList((int) pairs);
            firstEdge.add(0);
        }

        public void edge(int target, double probability) {
            targets.add(target);
            probabilities.add(probability);
        }

        public void endPair(double reward, double rewardSize) {
            longestRow = Math.max(longestRow, targets.size() - firstEdge.getInt(stateOfPair.size()));
            stateOfPair.add(firstPair.size() - 1);
            firstEdge.add(targets.size());
            rewards.add(reward);
            rewardSizes.add(rewardSize);
        }

        public void endState() {
            firstPair.add(stateOfPair.size());
        }

        public Graph build() {
            return new Graph(this);
        }
    }
}
