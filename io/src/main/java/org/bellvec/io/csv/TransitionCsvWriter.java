package org.bellvec.io.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.io.format.JointRow;
import org.bellvec.io.format.RowKind;
import org.bellvec.io.format.WrittenRewards;
import org.bellvec.io.table.CellText;
import org.bellvec.io.table.CsvOutput;
import org.bellvec.model.Model;

/** Writes a table of transitions in the model's own labels. */
final class TransitionCsvWriter {
    private final Model model;
    private final BitSet mentioned = new BitSet();

    private final RowKind kind;
    private final boolean canEnd;
    private final WrittenRewards rewards;
    private final List<Model> views;
    private final JointRow row;

    /** Empty where a reader would start in the right state anyway. */
    private final Int2DoubleMap start;

    private TransitionCsvWriter(Model model) {
        this.model = model;
        kind = RowKind.of(model);
        canEnd = model.summary().canEnd();
        rewards = new WrittenRewards(
                model,
                name -> ModelColumns.isReserved(name, kind) || StartColumn.COLUMN.matches(name)
                        ? name + "_reward"
                        : name,
                false);
        views = rewards.views();
        row = new JointRow(model, views);
        start = StartColumn.toWrite(model);
    }

    static List<String> write(Path file, Model model) throws IOException {
        requireSetsApart(model);
        TransitionCsvWriter table = new TransitionCsvWriter(model);
        CsvOutput.write(file, table::writeRows);
        List<String> notes = new ArrayList<>(table.rewards.notes());
        int lost = model.states() - table.mentioned.cardinality();
        if (lost > 0) {
            notes.add("terminal states that nothing leads to are left out: " + lost);
        }
        if (!model.stateSets().names().isEmpty()) {
            notes.add("the named sets of states are left out: "
                    + String.join(", ", model.stateSets().names()));
        }
        return notes;
    }

    /** Without a set, its name would mean the state of that name. */
    private static void requireSetsApart(Model model) {
        for (String name : model.stateSets().names()) {
            int[] namesake = model.stateLabels().indexOf(name).stream().toArray();
            if (namesake.length > 0
                    && !Arrays.equals(namesake, model.stateSets().members(name).toArray())) {
                throw new IllegalArgumentException("CSV cannot hold named sets, and '" + name
                        + "' would come to mean the state of that name. Write .bvec, .drn or .umb");
            }
        }
    }

    private void writeRows(CsvWriter writer) {
        List<String> header = new ArrayList<>(List.of("state", "action", "next_state"));
        header.addAll(
                switch (kind) {
                    case PROBABILITIES -> List.of("probability");
                    case INTERVALS -> List.of("lower", "upper");
                    case RATES -> List.of("rate");
                });
        rewards.names().forEach(name -> header.add(CellText.escape(name) + (kind == RowKind.RATES ? "_rate" : "")));
        writer.writeRecord(ended(header, "done", "step", StartColumn.COLUMN.name()));
        for (int step = 0; step < model.steps().orElse(1); step++) {
            for (int state = 0; state < model.states(); state++) {
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    writePair(writer, step, state, model.action(step, state, slot));
                }
            }
        }
    }

    /** In continuous time: the rates of leaving, or a rate of 0 if there are none. */
    private void writePair(CsvWriter writer, int step, int state, int action) {
        row.load(step, state, action);
        int[] outcomes = IntStream.range(0, row.size())
                .filter(i -> kind != RowKind.RATES || row.done(i) || row.next(i) != state)
                .toArray();
        double[] rewardRates = views.stream()
                .mapToDouble(view -> kind == RowKind.RATES ? view.reward(step, state, action) : 0)
                .toArray();
        String from = name(state);
        String taken = CellText.escape(model.actionLabels().name(action));
        String startsHere = Double.toString(start.get(state));
        for (int i : outcomes.length > 0 ? outcomes : new int[1]) {
            double weight =
                    outcomes.length > 0 ? row.lower(i) * model.uniformRate().orElse(1) : 0;
            List<String> cells = new ArrayList<>(List.of(from, taken, name(row.next(i)), Double.toString(weight)));
            if (kind == RowKind.INTERVALS) {
                cells.add(Double.toString(row.upper(i)));
            }
            for (int view = 0; view < views.size(); view++) {
                cells.add(Double.toString(kind == RowKind.RATES ? rewardRates[view] : row.reward(view, i)));
            }
            writer.writeRecord(ended(cells, Boolean.toString(row.done(i)), Integer.toString(step + 1), startsHere));
        }
    }

    private String name(int state) {
        mentioned.set(state);
        return CellText.escape(model.stateLabels().name(state));
    }

    /** Adds the last three cells, where the model has a use for them. */
    private List<String> ended(List<String> cells, String done, String step, String startsHere) {
        if (canEnd) {
            cells.add(done);
        }
        if (model.steps().isPresent()) {
            cells.add(step);
        }
        if (!start.isEmpty()) {
            cells.add(startsHere);
        }
        return cells;
    }
}
