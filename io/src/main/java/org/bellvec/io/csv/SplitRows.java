package org.bellvec.io.csv;
import java.util.BitSet;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.LabelTable;
import org.bellvec.runtime.Lookalikes;

/** A misspelt label splits an action's rows. Rates have no sum that would show it, and intervals may leave room for it. */
final class SplitRows {
    /** Where more labels than this are rare, being rare is no sign of a slip. */
    private static final int MOST_RARE_LABELS = 100;

    private static final int NOWHERE = -1;
    private static final int SEVERAL = -2;

    private final RowLog rows;

    /** How many cells name each state. */
    private final long[] mentions;

    private final BitSet entered = new BitSet();

    /** The only state that has each action. */
    private final int[] homes;

    private SplitRows(RowLog rows, int states, int actions) {
        this.rows = rows;
        mentions = new long[states];
        homes = new int[Math.max(1, actions)];
        Arrays.fill(homes, NOWHERE);
        for (RowLog.Cursor row = rows.cursor(); row.advance(); ) {
            mentions[row.state]++;
            mentions[row.next]++;
            entered.set(row.next);
            homes[row.action] = homes[row.action] == NOWHERE || homes[row.action] == row.state ? row.state : SEVERAL;
        }
    }

    static void refuse(Path file, RowLog rows, LabelTable states, LabelTable actions) throws FileFault {
        if (states.allPlainNumbers() && actions.allPlainNumbers()) {
            return;
        }
        SplitRows use = new SplitRows(rows, states.size(), actions.size());
        refuse(file, "states", states, id -> use.mentions[id] == 1, (rare, other) -> use.standsFor(rare, other, states));
        refuse(file, "actions", actions, id -> use.homes[id] >= 0, use::completes);
    }

    private static void refuse(
            Path file, String kind, LabelTable labels, IntPredicate isRare, BiPredicate<Integer, Integer> belongsTo)
            throws FileFault {
        Optional<Lookalikes.Pair> found = labels.allPlainNumbers()
                ? Optional.empty()
                : Lookalikes.find(labels.size(), labels::text).or(() -> findSlip(labels, isRare, belongsTo));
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
            LabelTable labels, IntPredicate isRare, BiPredicate<Integer, Integer> belongsTo) {
        int[] rare = IntStream.range(0, labels.size()).filter(isRare).toArray();
        for (int other = 0; rare.length <= MOST_RARE_LABELS && other < labels.size(); other++) {
            String text = labels.text(other);
            for (int suspect : rare) {
                if (Lookalikes.isSlip(labels.text(suspect), text) && belongsTo.test(suspect, other)) {
                    return Optional.of(new Lookalikes.Pair(suspect, other));
                }
            }
        }
        return Optional.empty();
    }

    /** An end state is often a word that differs by one letter, as fail does from fair. A state that nothing enters has no such excuse. */
    private boolean standsFor(int suspect, int other, LabelTable states) {
        char[] letters = states.text(suspect).toCharArray();
        char[] others = states.text(other).toCharArray();
        Arrays.sort(letters);
        Arrays.sort(others);
        boolean isReplaced = letters.length == others.length && !Arrays.equals(letters, others);
        // The first state is the default start, which nothing need enter.
        return mentions[other] > 1 && (!isReplaced || (suspect > 0 && !entered.get(suspect)));
    }

    /** Whether the other action is in the suspect's only state too, and lacks all the events that the suspect has. */
    private boolean completes(int suspect, int other) {
        IntOpenHashSet ofSuspect = new IntOpenHashSet();
        IntOpenHashSet ofOther = new IntOpenHashSet();
        for (RowLog.Cursor row = rows.cursor(); row.advance(); ) {
            if (row.state == homes[suspect] && (row.action == suspect || row.action == other)) {
                (row.action == suspect ? ofSuspect : ofOther).add(row.next);
            }
        }
        return !ofOther.isEmpty() && ofOther.intStream().noneMatch(ofSuspect::contains);
    }
}
