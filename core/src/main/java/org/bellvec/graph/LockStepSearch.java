package org.bellvec.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Drops pairs that cannot be in an end component, without a pass over the whole graph (Chatterjee and Henzinger 2014).
 *
 * <p>A state that has lost a pair may now be shut into a small set, and no pair from outside into such a set can be in an end
 * component. Searches from all such states advance together, by doubling their lengths, so the smallest sets are found
 * first. A ladder that comes apart rung by rung then costs its length, and not the square of it.
 */
final class LockStepSearch {
    /** The rows that other searches may read, for each row of one that has dropped a pair. */
    private static final int CREDIT = 8;

    private final Graph graph;
    private final BitSet inside;

    /** The states to search from, under the base-2 logarithm of the rows that their next search may read. */
    private final IntArrayList[] waiting = new IntArrayList[Integer.SIZE];

    private final byte[] levelOf;
    private final int[] lastSearch;
    private final IntArrayList found = new IntArrayList();
    private int searches;
    /** Rows to read before a pass over the whole graph is the cheaper way on. */
    private long allowance;

    /** It clears pairs in {@code inside}, none of which ends the episode. */
    LockStepSearch(Graph graph, BitSet inside, IntArrayList changed) {
        this.graph = graph;
        this.inside = inside;
        Arrays.setAll(waiting, _ -> new IntArrayList());
        levelOf = new byte[graph.states()];
        Arrays.fill(levelOf, (byte) Graph.NONE);
        lastSearch = new int[graph.states()];
        allowance = inside.cardinality() + 4L * changed.size();
        changed.forEach(state -> await(state, 0));
    }

    void run() {
        int level = 0;
        while (level < waiting.length && allowance > 0) {
            if (waiting[level].isEmpty()) {
                level++;
                continue;
            }
            int state = waiting[level].popInt();
            if (levelOf[state] == level) {
                levelOf[state] = Graph.NONE;
                searchFrom(state, level);
                level = 0;
            }
        }
    }

    private void await(int state, int level) {
        if (levelOf[state] != level) {
            levelOf[state] = (byte) level;
            waiting[level].push(state);
        }
    }

    private void searchFrom(int start, int level) {
        searches++;
        found.clear();
        visit(start);
        long rows = 0;
        for (int at = 0; at < found.size(); at++) {
            if (rows > 1L << level) {
                allowance -= rows;
                await(start, level + 1);
                return;
            }
            rows += visitSuccessors(found.getInt(at));
        }
        allowance += dropPairsIntoFound() ? CREDIT * (rows + 1) : -rows;
    }

    private void visit(int state) {
        if (lastSearch[state] != searches) {
            lastSearch[state] = searches;
            found.add(state);
        }
    }

    private int visitSuccessors(int state) {
        int rows = 0;
        for (int pair = graph.firstPair(state); pair < graph.firstPair(state + 1); pair++) {
            if (inside.get(pair)) {
                rows++;
                Targets targets = graph.targetsOf(pair);
                for (int edge = targets.from(pair); edge < targets.from(pair + 1); edge++) {
                    visit(targets.at(edge));
                }
            }
        }
        return rows;
    }

    private boolean dropPairsIntoFound() {
        Predecessors predecessors = graph.predecessors();
        boolean dropped = false;
        for (int state : found) {
            for (int i = predecessors.from(state); i < predecessors.to(state); i++) {
                int pair = predecessors.pair(i);
                if (inside.get(pair) && lastSearch[graph.stateOf(pair)] != searches) {
                    inside.clear(pair);
                    await(graph.stateOf(pair), 0);
                    dropped = true;
                }
            }
        }
        return dropped;
    }
}
