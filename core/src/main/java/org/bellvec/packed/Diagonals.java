package org.bellvec.packed;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.bellvec.runtime.Memory;

/**
 * Numbers the rows of a run of states so that the k-th rows of all states are neighbours: jagged diagonals. States are
 * ranked by falling number of actions, so a maximum over actions is a few contiguous passes, with no padding. Immutable.
 */
public final class Diagonals {
    /** States in a run. A constant, since random streams are keyed by run. */
    public static final int RUN = 256;

    private final int firstState;
    private final int[] stateOfRank;
    private final int[] rankOfState;
    private final int[] firstRow;

    public Diagonals(int run, int states, IntUnaryOperator actionCount) {
        firstState = run * RUN;
        int[] counts = IntStream.range(firstState, firstState + Math.min(RUN, states - firstState))
                .map(actionCount)
                .toArray();
        Memory.grownCapacity(
                "The actions of " + RUN + " states",
                IntStream.of(counts).asLongStream().sum(),
                1);
        stateOfRank = IntStream.range(0, counts.length).toArray();
        IntArrays.stableSort(stateOfRank, (a, b) -> Integer.compare(counts[b], counts[a]));
        rankOfState = new int[counts.length];
        firstRow = new int[counts[stateOfRank[0]] + 1];
        for (int rank = 0; rank < counts.length; rank++) {
            rankOfState[stateOfRank[rank]] = rank;
            for (int slot = 0; slot < counts[stateOfRank[rank]]; slot++) {
                firstRow[slot + 1]++;
            }
        }
        for (int slot = 0; slot < slots(); slot++) {
            firstRow[slot + 1] += firstRow[slot];
        }
    }

    public static int runs(int states) {
        return Math.ceilDiv(states, RUN);
    }

    /** The most actions of any state. */
    public int slots() {
        return firstRow.length - 1;
    }

    public int rows() {
        return firstRow[slots()];
    }

    public int firstRow(int slot) {
        return firstRow[slot];
    }

    /** How many states have this slot. They are those of the lowest ranks. */
    public int length(int slot) {
        return firstRow[slot + 1] - firstRow[slot];
    }

    public int state(int rank) {
        return firstState + stateOfRank[rank];
    }

    public int row(int state, int slot) {
        return firstRow[slot] + rankOfState[state - firstState];
    }
}
