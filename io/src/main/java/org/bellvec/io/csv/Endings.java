package org.bellvec.io.csv;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.Column;
import org.bellvec.io.table.CsvTable;

/**
 * Reads whether a row ends its episode, under the names of Gymnasium, d3rlpy, RLlib and their kin. {@code terminated} is a real
 * ending and {@code truncated} a cut by a time limit. {@code done} is an ending, but many programs set it at a cut as well.
 */
final class Endings {
    static final Column DONE =
            Column.optional("done", "dones", "is_done").orElse("episode_terminal", "episode_terminals");
    static final Column TERMINATED = Column.optional(
                    "terminated", "terminateds", "termination", "terminations", "is_terminated")
            .orElse("terminal", "terminals", "is_terminal");
    static final Column TRUNCATED = Column.optional(
                    "truncated", "truncateds", "truncation", "truncations", "is_truncated", "TimeLimit.truncated")
            .orElse("timeout", "timeouts");
    static final List<Column> COLUMNS = List.of(DONE, TERMINATED, TRUNCATED);

    private final CsvTable table;
    private final boolean isLog;
    private final int doneField;
    private final int terminatedField;
    private final int truncatedField;

    // What the rows so far show of whether a cut counts as done.
    private boolean sawCutDone;
    private boolean sawCutNotDone;

    private boolean cut;

    Endings(CsvTable table, ModelColumns names, boolean isLog) throws FileFault {
        this.table = table;
        this.isLog = isLog;
        int done = table.indexOf(names.ending(DONE));
        boolean isDefinite = done >= 0 && TERMINATED.matches(table.name(done));
        doneField = isDefinite ? -1 : done;
        terminatedField = isDefinite ? done : table.indexOf(names.ending(TERMINATED));
        // A model has no time limit, so the column can only qualify another. Alone it may as well count a protocol's
        // timeouts.
        truncatedField = isLog || areMarked() ? table.indexOf(names.ending(TRUNCATED)) : -1;
    }

    /** Whether the table says anything of endings. */
    boolean areMarked() {
        return doneField >= 0 || terminatedField >= 0;
    }

    /** The name of a {@code done} column that no other qualifies, so that it may be set at cuts too. */
    Optional<String> unqualified() {
        return doneField >= 0 && terminatedField < 0 && truncatedField < 0
                ? Optional.of(table.name(doneField))
                : Optional.empty();
    }

    IntStream fields() {
        return IntStream.of(doneField, terminatedField, truncatedField).filter(field -> field >= 0);
    }

    /** Whether the current row really ends its episode. */
    boolean read() throws FileFault {
        boolean done = flag(doneField);
        cut = flag(truncatedField);
        if (terminatedField < 0) {
            return cut ? endsAtCut(done) : done;
        }
        boolean ends = flag(terminatedField);
        boolean mayBeCut = cut || (isLog && truncatedField < 0);
        if (doneField >= 0 && done != ends && !(done && mayBeCut)) {
            throw table.error("the columns " + quoted(doneField) + " and " + quoted(terminatedField)
                    + " disagree. Give --columns terminated=NAME for the one that says where episodes really end");
        }
        return ends;
    }

    /** Whether the row that was read last is marked as the last before a time limit. */
    boolean isCut() {
        return cut;
    }

    private boolean endsAtCut(boolean done) throws FileFault {
        if (done ? !isLog : sawCutDone) {
            throw table.error((done ? "this row" : "an earlier row") + " is both " + quoted(doneField) + " and "
                    + quoted(truncatedField) + (done ? "" : ", and this one is only the second")
                    + ", so it may be an ending or a cut by a time limit. If " + quoted(doneField)
                    + " marks real endings alone, give --columns terminated=" + table.name(doneField)
                    + ". If not, make it false at the cuts");
        }
        sawCutNotDone |= !done;
        sawCutDone |= !sawCutNotDone;
        return done && sawCutNotDone;
    }

    private boolean flag(int field) throws FileFault {
        try {
            return field >= 0 && table.flag(field);
        } catch (FileFault e) {
            throw e.withNote(", or if the column says nothing of endings, give --columns other=" + table.name(field));
        }
    }

    private String quoted(int field) {
        return FileFault.quoted(table.name(field));
    }
}
