package org.bellvec.io.csv;

import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.Column;
import org.bellvec.io.table.CsvTable;
import org.bellvec.io.table.MissingColumn;
import org.bellvec.model.RewardRange;
import org.bellvec.runtime.Patience;
import org.jspecify.annotations.Nullable;

/** A cursor over a log's rows, which checks all of each but its states. */
public final class LogRows implements Closeable {
    private static final Column ACTION = ModelColumns.ACTION.asRequired();
    private static final Column REWARD = ModelColumns.REWARD.asRequired();
    private static final Column STEP = ModelColumns.STEP.orElse("timestep", "step_id", "t");
    private static final Column EPISODE =
            Column.optional("episode", "episode_id", "eps_id").orElse("trajectory", "trajectory_id", "ep");
    private static final Column PROBABILITY = Column.optional(
                    "propensity",
                    "logging_probability",
                    "logging_prob",
                    "behavior_probability",
                    "behaviour_probability",
                    "behavior_prob",
                    "behaviour_prob",
                    "action_probability",
                    "action_prob",
                    "propensity_score",
                    "pscore")
            .orElse("probability", "prob", "p");

    private static final double LARGEST_REWARD = 1e100;

    final CsvTable table;
    final int stateField;
    final int nextField;
    final int actionField;
    private final int rewardField;
    final Endings endings;
    private final int probabilityField;
    private final boolean holdsCosts;
    private final Reading reading;
    private final ModelColumns names;
    private final @Nullable EpisodeOrder episodes;
    private UnusedColumns unused;

    double reward;
    boolean done;
    double probability = Double.NaN;

    /** The row's place in its episode, from 0; −1 if the log has no episodes. */
    int step = -1;

    private LogRows(CsvTable table, ModelColumns names, Column state, Column next, Reading reading) throws FileFault {
        this.table = table;
        this.reading = reading;
        this.names = names;
        stateField = table.indexOf(state);
        nextField = table.indexOf(next);
        actionField = table.indexOf(names.exactly(ACTION));
        rewardField = table.indexOf(names.exactly(REWARD));
        endings = new Endings(table, names, true);
        probabilityField = table.indexOf(names.exactly(PROBABILITY));
        holdsCosts = names.holdsCosts(table.name(rewardField));
        int episodeField = table.indexOf(names.exactly(EPISODE));
        episodes = episodeField < 0 ? null : new EpisodeOrder(table, episodeField, table.indexOf(names.exactly(STEP)));
        unused = unusedBut(IntStream.empty());
    }

    /** Before the first row: takes columns that have no usual name. */
    void use(IntStream fields) {
        unused = unusedBut(fields);
    }

    private UnusedColumns unusedBut(IntStream fields) {
        IntList free = IntList.of(table.unusedFields());
        IntStream known = IntStream.range(0, table.fields()).filter(field -> !free.contains(field));
        return new UnusedColumns(table, names, IntStream.concat(known, fields));
    }

    /** After the last row of the first pass. */
    void finish() throws FileFault {
        unused.finish(reading.unusedColumns);
    }

    /** Where the states are not labels, they may be in other columns than {@code state} and {@code next_state}. */
    static LogRows open(Path file, Reading reading, boolean labelled) throws IOException {
        ModelColumns names = new ModelColumns(
                file,
                reading.columns,
                List.of(ModelColumns.STATE, ACTION, REWARD, ModelColumns.NEXT, EPISODE, STEP, PROBABILITY),
                "state, action, reward, cost, next_state, episode, step, probability");
        Column state = labelled
                ? names.exactly(ModelColumns.STATE)
                : names.exactly(ModelColumns.STATE).asOptional();
        Column next = labelled
                ? names.exactly(ModelColumns.NEXT)
                : names.exactly(ModelColumns.NEXT).asOptional();
        List<Column> columns = new ArrayList<>(List.of(state, next));
        List.of(ACTION, REWARD, EPISODE, STEP, PROBABILITY).forEach(column -> columns.add(names.exactly(column)));
        Endings.COLUMNS.forEach(column -> columns.add(names.ending(column)));
        CsvTable table;
        try {
            table = CsvTable.open(
                    file, reading.threads, Patience.watching(reading.progress), columns.toArray(Column[]::new));
        } catch (MissingColumn e) {
            throw e.withNote(". --columns state=NAME,... gives them other names"
                    + (labelled ? ", and numeric states need --features" : ""));
        }
        try {
            return new LogRows(table, names, state, next, reading);
        } catch (FileFault e) {
            table.close();
            throw e;
        }
    }

    boolean next() throws IOException {
        if (!table.next()) {
            return false;
        }
        reward = table.number(rewardField);
        RewardRange range = reading.range;
        if (range != null ? !range.admits(reward) : Math.abs(reward) > LARGEST_REWARD) {
            throw table.error("the " + table.name(rewardField) + " " + reward + " is "
                    + (range != null ? "outside the range " + range : "past 1e100"));
        }
        if (probabilityField >= 0) {
            probability = table.number(probabilityField);
            if (!(probability > 0 && probability <= 1)) {
                throw table.error("the logging probability is " + probability
                        + ". That of an action which was taken is above 0, and at most 1");
            }
        }
        if (episodes != null) {
            step = episodes.next(done);
        }
        done = endings.read();
        unused.readRow();
        return true;
    }

    FileFault broken(String state, String expected) {
        return table.error("the episode is broken: this row starts in " + FileFault.quoted(state)
                + ", but the one before led to " + FileFault.quoted(expected));
    }

    boolean holdsCosts() {
        return holdsCosts;
    }

    /** Whether importance sampling can use it. */
    boolean isWeighted() {
        return episodes != null && probabilityField >= 0;
    }

    @Override
    public void close() throws IOException {
        table.close();
    }
}
