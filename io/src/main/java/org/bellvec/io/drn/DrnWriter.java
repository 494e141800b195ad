package org.bellvec.io.drn;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bellvec.io.format.Losses;
import org.bellvec.io.format.MarkerWriter;
import org.bellvec.io.format.Markers;
import org.bellvec.io.format.PlainRows;
import org.bellvec.io.format.RowKind;
import org.bellvec.io.format.TarOutput;
import org.bellvec.io.format.WrittenRewards;
import org.bellvec.model.Model;
import org.bellvec.runtime.AtomicFile;

/** Writes DRN with its reward models on the actions. */
final class DrnWriter {
    private static final Pattern WORD = Pattern.compile("[^\\s\\p{Z}\\p{Cc}\\[\\]\"]+");

    private final Model model;
    private final List<String> labels = new ArrayList<>();

    /** Each state above each of its labels, ascending. */
    private final LongArrayList labelled = new LongArrayList();

    private int labelsWritten;
    private final boolean namesActions;
    private final List<String> rewardNames;
    private int lastState = -1;

    private DrnWriter(Model model, PlainRows rows, List<String> rewardNames) {
        this.rewardNames = rewardNames;
        this.model = model;
        namesActions = IntStream.range(0, model.actions())
                .allMatch(action ->
                        WORD.matcher(model.actionLabels().name(action)).matches());
        label(Markers.INIT, Losses.startStates(model));
        Set<String> taken = new HashSet<>(model.stateSets().names());
        for (String name : model.stateSets().names()) {
            String spelt = name.replaceAll("[\"\\p{Cc}]", "_");
            if (!name.equals(Markers.INIT) && (spelt.equals(name) || taken.add(spelt))) {
                label(spelt, rows.members(name));
            }
        }
        labelled.sort(null);
    }

    private void label(String name, IntStream states) {
        states.forEach(state -> labelled.add(((long) state << Integer.SIZE) | labels.size()));
        labels.add(WORD.matcher(name).matches() ? name : '"' + name + '"');
    }

    private String actionName(int action) {
        return namesActions ? model.actionLabels().name(action) : Integer.toString(action);
    }

    static List<String> write(Path file, Model model) throws IOException {
        RowKind.RATES.refuse(model, "DRN");
        WrittenRewards rewards =
                new WrittenRewards(model, name -> name.replaceAll("^[@/]|[\\s\\p{Z}\\p{Cc}]", "_"), true);
        PlainRows rows = new PlainRows(model, rewards.views(), "DRN");
        if (rows.hasIntervals() && rows.rewardsVary()) {
            throw new IllegalArgumentException(
                    "DRN cannot hold rewards that differ by next state, and under intervals they have no mean. Write .csv or .umb");
        }
        DrnWriter drn = new DrnWriter(model, rows, rewards.names());
        AtomicFile.write(file, out -> {
            if (AtomicFile.isGzip(file)) {
                drn.writeArchive(out, rows);
            } else {
                drn.writeText(out, rows);
            }
        });
        List<String> notes = rows.notes();
        notes.addAll(rewards.notes());
        Losses.noteNamesAndStart(model, notes);
        if (!drn.namesActions) {
            notes.add("for other tools, actions are numbered from 0, since a name must be one word");
        }
        return notes;
    }

    /** Storm reads no plain gzip. */
    private void writeArchive(OutputStream out, PlainRows rows) throws IOException {
        TarOutput tar = new TarOutput(out);
        tar.add("model.drn", entry -> writeText(entry, rows));
        tar.finish();
    }

    private void writeText(OutputStream out, PlainRows rows) throws IOException {
        lastState = -1;
        labelsWritten = 0;
        new MarkerWriter(model, rows, out).start().finish(this::actionName);
        Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        text.write("@type: MDP\n" + (rows.hasIntervals() ? "@value_type: double-interval\n" : "")
                + "@parameters\n\n@reward_models\n" + String.join(" ", rewardNames) + "\n@nr_states\n" + rows.states()
                + "\n@nr_choices\n" + rows.rows() + "\n@model\n");
        rows.forEach((state, action, row) -> writeRow(text, state, action, row));
        text.flush();
    }

    private void writeRow(Writer text, int state, int action, PlainRows row) throws IOException {
        if (state != lastState) {
            lastState = state;
            text.write("state " + state
                    + (rewardNames.isEmpty() ? "" : " [0" + ", 0".repeat(rewardNames.size() - 1) + "]"));
            while (labelsWritten < labelled.size() && labelled.getLong(labelsWritten) >>> Integer.SIZE == state) {
                text.write(" " + labels.get((int) labelled.getLong(labelsWritten++)));
            }
            text.write('\n');
        }
        text.write("\taction " + actionName(action));
        for (int view = 0; view < rewardNames.size(); view++) {
            text.write((view == 0 ? " [" : ", ") + row.reward(view));
        }
        text.write(rewardNames.isEmpty() ? "\n" : "]\n");
        for (int i = 0; i < row.size(); i++) {
            text.write("\t\t" + row.successor(i) + " : "
                    + (row.hasIntervals()
                            ? "[" + row.lower(i) + ", " + row.upper(i) + "]"
                            : Double.toString(row.probability(i)))
                    + "\n");
        }
    }
}
