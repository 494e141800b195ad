package org.bellvec.cli.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.bellvec.cli.plot.PlotFont;
import org.bellvec.cli.plot.SolutionPlot;
import org.bellvec.cli.plot.StateSlice;
import org.bellvec.cli.report.Report;
import org.bellvec.model.Model;
import org.bellvec.planning.Solution;
import org.bellvec.runtime.AtomicFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that ask for a picture of a solution. */
final class PlotArguments {
    @Option(
            names = "--plot",
            order = 32,
            paramLabel = "FILE",
            description = "Draw the values and the policy, as a PNG.")
    @Nullable
    Path file;

    @Option(
            names = "--plot-over",
            order = 33,
            split = ",",
            paramLabel = "PART",
            description =
                    "One or two parts of the state to draw over. The others stay at the start. Default: the first two.")
    List<String> over = new ArrayList<>();

    void check() throws IOException {
        if (file == null && !over.isEmpty()) {
            throw new IllegalArgumentException("--plot-over needs --plot FILE");
        }
        if (file != null && !file.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw new IllegalArgumentException("--plot writes a PNG, so give a name that ends in .png, not " + file);
        }
        if (file != null && !PlotFont.isAvailable()) {
            throw new IOException("cannot draw a plot: " + PlotFont.WHY_NOT);
        }
    }

    /** Refuses unknown parts before the solve. */
    void check(Model model) {
        if (file != null) {
            StateSlice.of(model, over);
        }
    }

    void draw(Model model, Solution solution, PlanCommand.Destination destination, Report report) throws IOException {
        if (file != null) {
            byte[] png = new SolutionPlot(model, solution, StateSlice.of(model, over)).png();
            Path picture = destination.of(file);
            AtomicFile.write(picture, out -> out.write(png));
            report.field("plot", picture.toString()).line("Plot", picture.toString());
        }
    }
}
