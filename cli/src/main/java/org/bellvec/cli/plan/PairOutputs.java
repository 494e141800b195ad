package org.bellvec.cli.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.io.PairFiles;
import org.bellvec.model.Model;
import org.bellvec.planning.Occupancy;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;

/** Writes {@code --q-out} and {@code --occupancy-out}, and says so in the report. */
final class PairOutputs {
    private PairOutputs() {}

    static void writeQ(Path file, Model model, Solution solution, Report report) throws IOException {
        PairFiles.writeQ(file, model, solution);
        report.line("Action values", "in " + file);
    }

    static void skipOccupancy(Report report) {
        report.line("Occupancy", "not written, because of the interrupt");
    }

    static void writeOccupancy(Path file, Model model, Solution solution, SolveOptions options, Report report)
            throws IOException {
        Occupancy occupancy;
        try {
            occupancy = Occupancy.of(model, solution.criterion(), solution.policy(), options);
        } catch (CancellationException interrupted) {
            // The solution so far is still worth printing.
            skipOccupancy(report);
            return;
        }
        PairFiles.writeOccupancy(file, model, occupancy);
        report.field("occupancyErrorBound", occupancy.errorBound())
                .line(
                        "Occupancy",
                        "in " + file + ", with errors that add up to at most " + Words.bound(occupancy.errorBound()));
    }
}
