package org.bellvec.io.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.bellvec.io.format.Losses;
import org.bellvec.io.format.Outcomes;
import org.bellvec.io.format.RowKind;
import org.bellvec.io.format.WrittenRewards;
import org.bellvec.io.table.CellText;
import org.bellvec.io.table.CsvOutput;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;

/** Writes a table of transitions in the model's own labels. */
final class TransitionCsvWriter {
    private final Model model;
    private final BitSet mentioned = new BitSet();

    private final RowKind kind;
    private final boolean canEnd;
    private final WrittenRewards rewards;
    private final List<Model> views;

    /** One outcome, with an interval of no width where it has none. */
    private record Line(int next, double lower, double upper, double reward, boolean done) {}

    private TransitionCsvWriter(Model model) {
        this.model = model;
        kind = RowKind.of(model);
        canEnd = model.summary().canEnd();
        rewards =
                new WrittenRewards(model, name -> ModelColumns.isReserved(name, kind) ? name + "_reward" : name, false);
        views = rewards.views();
    }

    static List<String> write(Path file, Model model) throws IOException {
        TransitionCsvWriter table = new TransitionCsvWriter(model);
        CsvOutput.write(file, table::writeRows);
        List<String> notes = new ArrayList<>(table.rewards.notes());
        int lost = model.states() - table.mentioned.cardinality();
        if (lost > 0) {
            notes.add("terminal states that nothing leads to are left out: " + lost);
        }
        StartDistribution start = model.start();
        if (start.size() > 1 || start.stateAt(0) != 0) {
            notes.add("the start is left out: give "
                    + (start.size() > 1
                            ? "--start-distribution"
                            : "--start " + model.stateLabels().name(start.stateAt(0))));
        }
        Losses.noteSets(model, notes);
        return notes;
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
        writer.writeRecord(ended(header, "done", "step"));
        for (int step = 0; step < model.steps().orElse(1); step++) {
            for (int state = 0; state < model.states(); state++) {
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    writePair(writer, step, state, model.action(step, state, slot));
                }
            }
        }
    }

    private void writePair(CsvWriter writer, int step, int state, int action) {
        List<List<Line>> byView = new ArrayList<>();
        for (Model view : views) {
            byView.add(lines(view, step, state, action));
        }
        String from = name(state);
        String taken = CellText.escape(model.actionLabels().name(action));
        for (int i = 0; i < byView.getFirst().size(); i++) {
            Line line = byView.getFirst().get(i);
            List<String> cells = new ArrayList<>(List.of(from, taken, name(line.next), Double.toString(line.lower)));
            if (kind == RowKind.INTERVALS) {
                cells.add(Double.toString(line.upper));
            }
            for (List<Line> lines : byView) {
                cells.add(Double.toString(lines.get(i).reward));
            }
            writer.writeRecord(ended(cells, Boolean.toString(line.done), Integer.toString(step + 1)));
        }
    }

    /** In continuous time: the rates of leaving, or a rate of 0 if there are none, each with the pair's reward rate. */
    private List<Line> lines(Model view, int step, int state, int action) {
        List<Line> lines = new ArrayList<>();
        if (kind != RowKind.RATES) {
            Outcomes.forEach(
                    view,
                    step,
                    state,
                    action,
                    (next, lower, upper, reward, done) -> lines.add(new Line(next, lower, upper, reward, done)));
            return lines;
        }
        double uniformRate = model.uniformRate().orElseThrow();
        double rewardRate = view.reward(step, state, action);
        view.forEachTransition(step, state, action, (next, probability, _, done) -> {
            if (done || next != state) {
                lines.add(new Line(next, probability * uniformRate, 0, rewardRate, done));
            }
        });
        return lines.isEmpty() ? List.of(new Line(state, 0, 0, rewardRate, false)) : lines;
    }

    private String name(int state) {
        mentioned.set(state);
        return CellText.escape(model.stateLabels().name(state));
    }

    /** Adds the last two cells, where the model has a use for them. */
    private List<String> ended(List<String> cells, String done, String step) {
        if (canEnd) {
            cells.add(done);
        }
        if (model.steps().isPresent()) {
            cells.add(step);
        }
        return cells;
    }
}
