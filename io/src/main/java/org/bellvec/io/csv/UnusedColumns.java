package org.bellvec.io.csv;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.Column;
import org.bellvec.io.table.CsvTable;
import org.bellvec.runtime.Lookalikes;

/** The columns that play no part in a model or a log. One that looks like a mark of endings, by name and content, is refused. */
final class UnusedColumns {
    private static final Pattern ENDING_STEM = Pattern.compile(
            "(?<!de)termin|trunc|timed?out|(time|step)limit|time(is)?up|outoftime|maxsteps|horizonreached|gameover|absorb|^done|dones?$");

    /** These mean an ending only beside each other and the fillers: last_step does, and last_action does not. */
    private static final Set<String> ENDING_WORDS = Set.of(
            "done",
            "end",
            "ends",
            "ended",
            "ending",
            "endings",
            "finish",
            "finished",
            "final",
            "last",
            "over",
            "stop",
            "stopped",
            "complete",
            "completed",
            "cut",
            "cutoff",
            "censored",
            "term",
            "eoe",
            "mask",
            "masks",
            "continue",
            "continues");

    private static final Set<String> FILLERS = Set.of(
            "is",
            "has",
            "was",
            "not",
            "of",
            "off",
            "episode",
            "ep",
            "trajectory",
            "game",
            "run",
            "step",
            "state",
            "next",
            "flag",
            "info",
            "bad");

    private static final List<String> OFTEN_MISSPELT = List.of(
            "terminated", "terminateds", "terminal", "terminals", "truncated", "truncateds", "timeout", "timeouts");

    /** Any other slip in so short a name gives an everyday word, such as zone or dose. */
    private static final Pattern MISSPELT_DONE = Pattern.compile("(dnoe|doen|odne|dne|don|d+o+n+e+)s?");

    /** Room for true, false, empty and one more spelling. */
    private static final int MOST_VALUES_OF_A_MARK = 4;

    private static final Pattern OTHER_NUMBER = Pattern.compile("(?![01]([.,]0*)?$)[-+]?[.,]?\\d.*");

    /** How Stable-Baselines and old Gym mark a cut, inside the text of a dictionary. */
    private static final Pattern CUT_IN_INFO = Pattern.compile("(?i)truncated\\W+true");

    private record Suspect(int field, Set<String> values) {}

    private final CsvTable table;
    private final int[] fields;
    private final int[] infos;
    private final List<Suspect> suspects = new ArrayList<>();

    UnusedColumns(CsvTable table, ModelColumns names, IntStream used) {
        this.table = table;
        Set<Integer> taken = Set.copyOf(used.boxed().toList());
        fields = IntStream.range(0, table.fields())
                .filter(field -> !taken.contains(field) && !table.isIndex(field))
                .toArray();
        infos = IntStream.of(fields)
                .filter(field -> Column.optional("info", "infos").matches(table.name(field))
                        && !names.isKnownNoEnding(table.name(field)))
                .toArray();
        for (int field : fields) {
            String name = table.name(field);
            if (resemblesEnding(name) && !names.isKnownNoEnding(name)) {
                suspects.add(new Suspect(field, new HashSet<>()));
            }
        }
    }

    private static boolean resemblesEnding(String name) {
        String key = Column.key(name);
        List<String> words = Column.words(name).stream()
                .filter(word -> !FILLERS.contains(word))
                .toList();
        return ENDING_STEM.matcher(key).find()
                || words.contains("done")
                || (!words.isEmpty() && ENDING_WORDS.containsAll(words))
                || MISSPELT_DONE.matcher(key).matches()
                || OFTEN_MISSPELT.stream().anyMatch(known -> Lookalikes.isSlip(key, known));
    }

    /** Clears a column that the current row shows to hold more than a yes or no. */
    void readRow() throws FileFault {
        for (int field : infos) {
            if (!table.isEmpty(field) && CUT_IN_INFO.matcher(table.label(field)).find()) {
                throw table.error("the column " + FileFault.quoted(table.name(field))
                        + " marks a cut by a time limit inside its text. Put that in a column 'truncated', and give --columns other="
                        + table.name(field));
            }
        }
        for (int i = suspects.size() - 1; i >= 0; i--) {
            Suspect suspect = suspects.get(i);
            String value = table.isEmpty(suspect.field) ? "" : table.label(suspect.field);
            if (suspect.values.add(value)
                    && (suspect.values.size() > MOST_VALUES_OF_A_MARK
                            || OTHER_NUMBER.matcher(value).matches())) {
                suspects.remove(i);
            }
        }
    }

    /** After the last row: refuses a column that is still suspect, or else names all to the listener. */
    void finish(Consumer<String> listener) throws FileFault {
        if (!suspects.isEmpty()) {
            String name = table.name(suspects.getFirst().field);
            throw table.headerError("the column " + FileFault.quoted(name)
                    + " is not read, but seems to say where episodes end. Give --columns done=" + name
                    + " if it is true at an ending, truncated=" + name + " if at a cut by a time limit, or other="
                    + name + " if it says neither. If it is false at an ending, invert it");
        }
        IntStream.of(fields).mapToObj(table::name).forEach(listener);
    }
}
