package org.bellvec.io;

import java.io.IOException;
import java.nio.file.Path;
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
     */
    public static void writePaths(Path file, Model model, Simulation simulation, int episodes) throws IOException {
        Formats.requireTableName(file);
        Labels states = model.stateLabels();
        CsvOutput.write(file, writer -> {
            writer.writeRecord(
                    "episode", "step", "state", "action", model.holdsCosts() ? "cost" : "reward", "next_state", "done");
            for (int episode = 0; episode < Math.min(episodes, simulation.episodes()); episode++) {
                String number = Integer.toString(episode + 1);
                simulation.replay(
                        episode,
                        (step, state, action, outcome) -> writer.writeRecord(
                                number,
                                Integer.toString(step + 1),
                                CellText.escape(states.name(state)),
                                CellText.escape(model.actionLabels().name(action)),
                                Double.toString(outcome.reward()),
                                CellText.escape(states.name(outcome.next())),
                                Boolean.toString(outcome.done()
                                        || (model.steps().isEmpty() && model.actionCount(0, outcome.next()) == 0))));
            }
        });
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
