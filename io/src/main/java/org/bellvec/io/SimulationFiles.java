package org.bellvec.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.bellvec.io.registry.Formats;
import org.bellvec.io.table.CellText;
import org.bellvec.io.table.CsvOutput;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.planning.Simulation;

/** Writes a simulation's episodes and its histogram as CSV. Thread-safe. */
public final class SimulationFiles {
    private SimulationFiles() {}

    /**
     * Writes the first episodes, at most this many, as {@code episode,step,state,action,reward,next_state,done} in the model's own
     * labels. Episodes and steps count from 1. The file is a log that {@link LogFile} reads.
     *
     * <p>In continuous time a row is an {@linkplain Simulation.EventVisitor event}, and its {@code time} follows {@code step}.
     */
    public static void writePaths(Path file, Model model, Simulation simulation, int episodes) throws IOException {
        Formats.requireTableName(file);
        Labels states = model.stateLabels();
        boolean timed = simulation.duration().isPresent();
        CsvOutput.write(file, writer -> {
            String reward = model.holdsCosts() ? "cost" : "reward";
            writer.writeRecord(
                    cells(timed, "episode", "step", "time", "state", "action", reward, "next_state", "done"));
            for (int episode = 0; episode < Math.min(episodes, simulation.episodes()); episode++) {
                String number = Integer.toString(episode + 1);
                simulation.replayEvents(
                        episode,
                        (step, time, state, action, outcome) -> writer.writeRecord(cells(
                                timed,
                                number,
                                Long.toString(step + 1),
                                Double.toString(time),
                                CellText.escape(states.name(state)),
                                CellText.escape(model.actionLabels().name(action)),
                                Double.toString(outcome.reward()),
                                CellText.escape(states.name(outcome.next())),
                                Boolean.toString(outcome.done()
                                        || (model.steps().isEmpty() && model.actionCount(0, outcome.next()) == 0)))));
            }
        });
    }

    private static List<String> cells(boolean timed, String episode, String step, String time, String... rest) {
        List<String> cells = new ArrayList<>(timed ? List.of(episode, step, time) : List.of(episode, step));
        Collections.addAll(cells, rest);
        return cells;
    }

    /** Writes {@code from,to,episodes} for each bin of the returns. */
    public static void writeHistogram(Path file, Simulation simulation, int bins) throws IOException {
        Formats.requireTableName(file);
        double[] edges = simulation.binEdges(bins);
        int[] counts = simulation.histogram(bins);
        CsvOutput.write(file, writer -> {
            writer.writeRecord("from", "to", "episodes");
            for (int bin = 0; bin < counts.length; bin++) {
                writer.writeRecord(
                        Double.toString(edges[bin]), Double.toString(edges[bin + 1]), Integer.toString(counts[bin]));
            }
        });
    }
}
