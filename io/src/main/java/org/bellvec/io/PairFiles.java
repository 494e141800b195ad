package org.bellvec.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bellvec.io.registry.Formats;
import org.bellvec.io.table.CellText;
import org.bellvec.io.table.CsvOutput;
import org.bellvec.io.table.LabelColumns;
import org.bellvec.model.Model;
import org.bellvec.planning.ActionValues;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Occupancy;
import org.bellvec.planning.Solution;
import org.bellvec.runtime.CompensatedSum;
import org.jspecify.annotations.Nullable;

/**
 * Writes a number for each available pair as CSV, in the model's own labels, with {@code step} (from 1) first for a finite horizon.
 * A state or action of named parts has a column for each. Thread-safe.
 */
public final class PairFiles {
    private PairFiles() {}

    /**
     * Writes {@code state,action,q}. Under the average criterion, if the gain depends on where an action leads, a column {@code gain}
     * follows. It has the gain after the action, and q compares only actions that are equal in that.
     */
    public static void writeQ(Path file, Model model, Solution solution) throws IOException {
        if (solution.states() != model.states()) {
            throw new IllegalArgumentException(
                    "The solution has " + solution.states() + " states, and the model " + model.states());
        }
        Map<String, ActionValues> columns = new LinkedHashMap<>();
        columns.put("q", solution);
        if (solution.criterion().isAverage() && hasSeveralGains(model, solution)) {
            columns.put("gain", (step, state, action) -> {
                CompensatedSum gain = new CompensatedSum();
                model.forEachTransition(
                        step,
                        state,
                        action,
                        (next, probability, _, done) -> gain.add(done ? 0 : probability * solution.value(next)));
                return gain.value();
            });
        }
        write(file, model, solution.criterion(), solution.steps(), columns);
    }

    private static boolean hasSeveralGains(Model model, Solution solution) {
        DoubleSummaryStatistics gains = Arrays.stream(solution.values()).summaryStatistics();
        if (model.summary().canEnd()) {
            gains.accept(0);
        }
        return gains.getMax() - gains.getMin() > 2 * solution.errorBound();
    }

    /** Writes {@code state,action,occupancy}. */
    public static void writeOccupancy(Path file, Model model, Occupancy occupancy) throws IOException {
        write(file, model, occupancy.criterion(), occupancy.steps(), Map.of("occupancy", occupancy::weight));
    }

    private static void write(Path file, Model model, Criterion criterion, int steps, Map<String, ActionValues> columns)
            throws IOException {
        Formats.requireTableName(file);
        LabelColumns states = LabelColumns.states(model);
        LabelColumns actions = LabelColumns.actions(model);
        boolean byStep = criterion.horizon().isPresent();
        CsvOutput.write(file, writer -> {
            List<String> header = start(byStep ? "step" : null, states.names(), actions.names());
            header.addAll(columns.keySet());
            writer.writeRecord(header);
            for (int step = 0; step < steps; step++) {
                for (int state = 0; state < model.states(); state++) {
                    List<String> name = states.labels(state);
                    for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                        int action = model.action(step, state, slot);
                        List<String> cells =
                                start(byStep ? Integer.toString(step + 1) : null, name, actions.labels(action));
                        for (ActionValues column : columns.values()) {
                            cells.add(Double.toString(column.q(step, state, action)));
                        }
                        writer.writeRecord(cells);
                    }
                }
            }
        });
    }

    private static List<String> start(@Nullable String step, List<String> state, List<String> action) {
        List<String> cells = new ArrayList<>(state);
        cells.addAll(action);
        cells.replaceAll(CellText::escape);
        if (step != null) {
            cells.addFirst(step);
        }
        return cells;
    }
}
