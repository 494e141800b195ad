package org.bellvec.graph;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Meter;
import org.bellvec.runtime.Patience;
import org.jspecify.annotations.Nullable;

/**
 * States, their numbered (state, action) pairs, and each pair's {@link Row}. It is a view: rows are read from the model, or
 * from another graph, whenever they are wanted. Higher rewards are better. No edge leads to a state without pairs. It serves
 * one thread, and closing it frees its indices.
 */
public abstract class Graph implements AutoCloseable {
    /** In place of a successor: the episode ends. */
    public static final int END = -1;

    /** In place of a pair or a component. */
    public static final int NONE = -1;

    private final int[] firstPair;
    private final int[] stateOfPair;
    private final double weightError;
    private final Patience patience = new Patience();
    private @Nullable Targets targets;
    private @Nullable Predecessors predecessors;

    /** Takes each state's first pair, followed by the number of pairs. */
    protected Graph(int[] firstPair, double weightError) {
        this.firstPair = firstPair;
        this.weightError = weightError;
        stateOfPair = new int[firstPair[firstPair.length - 1]];
        for (int state = 0; state + 1 < firstPair.length; state++) {
            Arrays.fill(stateOfPair, firstPair[state], firstPair[state + 1], state);
        }
    }

    /** Replaces the row's contents with the pair's, and returns it. */
    public abstract Row read(int pair, Row row);

    /** A graph that is no view of another passes each row through here, which counts it, and ends any search soon after an interrupt. */
    protected final Row counted(Row row, Meter meter) {
        meter.charge(Cost.LISTED * row.size());
        patience.spend(row.size());
        return row;
    }

    public final int states() {
        return firstPair.length - 1;
    }

    public final int pairs() {
        return stateOfPair.length;
    }

    public final int firstPair(int state) {
        return firstPair[state];
    }

    public final int pairCount(int state) {
        return firstPair[state + 1] - firstPair[state];
    }

    public final int stateOf(int pair) {
        return stateOfPair[pair];
    }

    /** How far a true weight may be from the one that is read, as a share of its {@link Rounding#scale}. */
    public final double weightError() {
        return weightError;
    }

    /** The state's first pair that passes the test, or {@link #NONE}. */
    public final int findPair(int state, IntPredicate test) {
        for (int pair = firstPair[state]; pair < firstPair[state + 1]; pair++) {
            if (test.test(pair)) {
                return pair;
            }
        }
        return NONE;
    }

    /** The pairs whose rows pass the test. */
    public final BitSet pairsWhere(Predicate<Row> test) {
        BitSet found = new BitSet(pairs());
        Row row = new Row();
        for (int pair = 0; pair < pairs(); pair++) {
            if (test.test(read(pair, row))) {
                found.set(pair);
            }
        }
        return found;
    }

    /** For a search that is about to read this pair's. It ends that search soon after an interrupt. */
    Targets targetsOf(int pair) {
        Targets all = targets();
        patience.spend(all.from(pair + 1) - all.from(pair));
        return all;
    }

    /** Built on first use. */
    private Targets targets() {
        if (targets == null) {
            targets = new Targets(this);
        }
        return targets;
    }

    /** Built on first use. */
    public final Predecessors predecessors() {
        if (predecessors == null) {
            predecessors = new Predecessors(this, targets());
        }
        return predecessors;
    }

    /** Frees what the searches for components read, until the next one. */
    public final void dropTargets() {
        if (targets != null) {
            targets.close();
            targets = null;
        }
    }

    @Override
    public void close() {
        dropTargets();
        if (predecessors != null) {
            predecessors.close();
            predecessors = null;
        }
    }
}
