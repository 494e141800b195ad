package org.bellvec.io.csv;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the states that a log enters too often, and never leaves, for that to be chance. Episodes are likely to end there. */
final class DeadEnds {
    /** How seldom a log that merely stops in a state should be taken for one that ends there. */
    private static final double FALSE_ALARMS = 1e-3;

    private final BitSet left = new BitSet();

    // By state: the rows that lead there, and those of them that the next row does not go on from.
    private final LongArrayList entries = new LongArrayList();
    private final LongArrayList breaks = new LongArrayList();

    private int entered = -1;

    /** The episode is known to stop after this row if it has ended, or was cut by a time limit. */
    void add(int state, int next, boolean stops) {
        left.set(state);
        if (entered >= 0 && entered != state) {
            breaks.set(entered, breaks.getLong(entered) + 1);
        }
        entered = stops ? -1 : next;
        while (entries.size() <= Math.max(state, next)) {
            entries.add(0);
            breaks.add(0);
        }
        if (!stops) {
            entries.set(next, entries.getLong(next) + 1);
        }
    }

    boolean isLeft(int state) {
        return left.get(state);
    }

    /**
     * The most often entered first. If a share c of all entries is followed by no row, then n entries of one state are with a chance
     * of cⁿ. Rows in no order show nothing of c, and there it counts as 1/e, as for a Poisson number of departures with mean n.
     */
    List<Integer> find() {
        double all = (double) left.stream().mapToLong(entries::getLong).sum();
        double broken = (double) left.stream().mapToLong(breaks::getLong).sum();
        double surprise = Math.max(1, StrictMath.log((all + 2) / (broken + 1)));
        double often = Math.max(2, StrictMath.log(entries.size() / FALSE_ALARMS) / surprise);
        return IntStream.range(0, entries.size())
                .filter(state -> !left.get(state) && (double) entries.getLong(state) > often)
                .boxed()
                .sorted(Comparator.comparingLong(state -> -entries.getLong(state)))
                .toList();
    }
}
