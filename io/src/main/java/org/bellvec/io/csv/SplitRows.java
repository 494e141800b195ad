package org.bellvec.io.csv;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.LabelTable;
import org.bellvec.runtime.Lookalikes;

/** A misspelt label splits an action's rows. Rates have no sum that would show it, and intervals may leave room for it. */
final class SplitRows {
    /** Where more labels than this are suspect, a program wrote them. */
    private static final int MOST_SUSPECTS = 100;

    private SplitRows() {}

    static void refuse(Path file, RowLog rows, LabelTable states, LabelTable actions) throws FileFault {
        if (!states.allPlainNumbers()) {
            long[] mentions = new long[states.size()];
            for (RowLog.Cursor row = rows.cursor(); row.advance(); ) {
                mentions[row.state]++;
                mentions[row.next]++;
            }
            refuse(file, "states", states, id -> mentions[id] == 1, (_, _) -> true);
        }
        refuse(file, "actions", actions, _ -> true, (suspect, other) -> completes(rows, suspect, other));
    }

    private static void refuse(
            Path file, String kind, LabelTable labels, IntPredicate isSuspect, BiPredicate<Integer, Integer> belongsTo)
            throws FileFault {
        Optional<Lookalikes.Pair> found = labels.allPlainNumbers()
                ? Optional.empty()
                : Lookalikes.find(labels.size(), labels::text).or(() -> findSlip(labels, isSuspect, belongsTo));
        if (found.isPresent()) {
            throw new FileFault(
                    file,
                    "the " + kind + " "
                            + FileFault.quoted(labels.text(found.get().other())) + " and "
                            + FileFault.quoted(labels.text(found.get().suspect())) + " look alike"
                            + labels.hiddenDifference(found.get())
                            + ". Spell them alike if they are one, or rename one if not");
        }
    }

    private static Optional<Lookalikes.Pair> findSlip(
            LabelTable labels, IntPredicate isSuspect, BiPredicate<Integer, Integer> belongsTo) {
        int[] suspects = IntStream.range(0, labels.size()).filter(isSuspect).toArray();
        for (int other = 0; suspects.length <= MOST_SUSPECTS && other < labels.size(); other++) {
            String text = labels.text(other);
            for (int suspect : suspects) {
                if (Lookalikes.isSlip(labels.text(suspect), text) && belongsTo.test(suspect, other)) {
                    return Optional.of(new Lookalikes.Pair(suspect, other));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether the other action is in every state that has the suspect, and there lacks all of the suspect's events. */
    private static boolean completes(RowLog rows, int suspect, int other) {
        LongOpenHashSet ofSuspect = new LongOpenHashSet();
        BitSet without = new BitSet();
        for (RowLog.Cursor row = rows.cursor(); row.advance(); ) {
            if (row.action == suspect) {
                ofSuspect.add(event(row));
                without.set(row.state);
            }
        }
        for (RowLog.Cursor row = rows.cursor(); row.advance(); ) {
            if (row.action == other && ofSuspect.contains(event(row))) {
                return false;
            }
            if (row.action == other) {
                without.clear(row.state);
            }
        }
        return without.isEmpty();
    }

    private static long event(RowLog.Cursor row) {
        return ((long) row.state << Integer.SIZE) | row.next;
    }
}
