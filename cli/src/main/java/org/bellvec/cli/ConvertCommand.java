package org.bellvec.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.io.FileOptions;
import org.bellvec.io.ModelFiles;
import org.bellvec.io.registry.Formats;
import org.bellvec.model.Model;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "convert",
        description =
                "Write a model as a native file that opens at once, as CSV, as NumPy arrays for QuantEcon, or as DRN or UMB for model checkers.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {"", "Example:", "  bellvec convert examples/inventory.csv inventory.npz"})
final class ConvertCommand extends BellvecCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = ModelArguments.DESCRIPTION)
    String modelName = "";

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description = "A name that ends in .bvec; or in .csv, .npz, .drn or .umb, with an optional .gz.")
    Path out = Path.of("");

    @Mixin
    ModelArguments modelArguments = new ModelArguments();

    @Override
    public int run(Report report, Progress progress) throws IOException {
        modelArguments.files(modelName).writes(out);
        modelArguments.asksNothing = true;
        modelArguments.needsOtherRewards = true;
        // These formats hold all of a file's rewards, so none needs to be chosen.
        modelArguments.needsRewards = !List.of(".bvec", ".csv", ".drn", ".umb").contains(Formats.suffix(out));
        boolean streams = out.toString().toLowerCase(Locale.ROOT).endsWith(".bvec");
        modelArguments.passesRowsOn = streams;
        try (Model model = modelArguments.load(modelName, progress)) {
            OptionalDouble discount = modelArguments.discount(modelName);
            List<String> notes = new ArrayList<>(
                    ModelFiles.write(out, model, modelArguments.options().withProgress(progress.orCancel())));
            discount.ifPresent(given -> notes.add("the discount is left out: give --discount " + given));
            progress.close();
            // A model that was streamed would have to be generated again to be described.
            try (Model written = streams && Files.isRegularFile(out)
                    ? ModelFiles.read(
                            out,
                            modelArguments.options(),
                            FileOptions.defaults().withOptionalRewards(true).withOtherRewards(false))
                    : model) {
                ModelReport.describe(modelName, written, report);
                modelArguments.unusedColumns.use(model.rewardNames());
                modelArguments.unusedColumns.describe(report);
                if (!model.hasRewards() && Formats.namesTable(Path.of(modelName))) {
                    notes.add((model.rewardNames().isEmpty()
                                    ? "there are no rewards, so every reward is 0"
                                    : "no rewards are chosen")
                            + ". If the table has rewards, --rewards says where they are");
                }
            }
            report.field("out", out.toString()).field("notes", notes).line("Written", out.toString());
            notes.forEach(note -> warn(out + ": " + note));
        }
        return 0;
    }
}
