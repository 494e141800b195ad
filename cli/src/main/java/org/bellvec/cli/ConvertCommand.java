package org.bellvec.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.bellvec.io.ModelFiles;
import org.bellvec.model.Model;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "convert",
        description =
                "Write a model as a native file that opens at once, as CSV, as NumPy arrays for QuantEcon, or as DRN for Storm.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {"", "Example:", "  bellvec convert examples/inventory.csv inventory.npz"})
final class ConvertCommand extends BellvecCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = ModelArguments.DESCRIPTION)
    String modelName = "";

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description = "A name that ends in .bvec; or in .csv, .npz or .drn, with an optional .gz.")
    Path out = Path.of("");

    @Mixin
    ModelArguments modelArguments = new ModelArguments();

    @Override
    int run(Report report, Progress progress) throws IOException {
        OutputFiles.check(out, modelName, modelArguments.startDistribution);
        boolean streams = out.toString().toLowerCase(Locale.ROOT).endsWith(".bvec");
        modelArguments.passesRowsOn = streams;
        try (Model model = modelArguments.load(modelName, progress)) {
            List<String> notes =
                    ModelFiles.write(out, model, modelArguments.options().withProgress(progress.orCancel()));
            progress.close();
            // A model that was streamed would have to be generated again to be described.
            try (Model written = streams && Files.isRegularFile(out) ? ModelFiles.read(out) : model) {
                ModelReport.describe(modelName, written, report);
            }
            report.field("out", out.toString()).field("notes", notes).line("Written", out.toString());
            notes.forEach(note -> warn(out + ": " + note));
        }
        return 0;
    }
}
