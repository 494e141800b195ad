package org.bellvec.cli.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.cli.Failures;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.planning.Status;
import org.bellvec.planning.Verification;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        description = "Prove how far values from any solver or learner are from the optimal ones.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {"", "Example:", "  bellvec verify examples/inventory.csv --discount 0.95 --values policy.csv"})
public final class VerifyCommand extends CriterionCommand {

    @Option(
            names = "--values",
            order = 0,
            required = true,
            paramLabel = "FILE",
            description = "A state,value file. A state that is not listed counts as 0.")
    Path values = Path.of("");

    @Option(
            names = "--tolerance",
            order = 21,
            paramLabel = "E",
            description = "How closely the optimal values are found. Default: as for solve.")
    @Nullable
    Double tolerance;

    @Override
    public int run(Report report, Progress progress) throws IOException {
        prepareCriterion();
        criterionArguments.requireOneDiscount("verify");
        SolveOptions options = optionsWithin(tolerance).withProgress(progress);
        try (Model model = modelArguments.load(modelName, progress)) {
            Criterion criterion = criteria(model).getFirst();
            double[] given = exchange.estimates(values, model);
            long unlisted = IntStream.range(0, given.length)
                    .filter(state -> Double.isNaN(given[state]) && model.actionCount(0, state) > 0)
                    .count();
            Arrays.setAll(given, state -> Double.isNaN(given[state]) ? 0 : given[state]);
            long started = System.nanoTime();
            Verification found = Planner.verify(model, criterion, given, options);
            double seconds = secondsSince(started);
            progress.close();
            ModelReport.describe(modelName, model, criterionArguments, report);
            modelArguments.unusedColumns.describe(report);
            describe(model, given, found, report);
            if (unlisted > 0) {
                report.caution("Unlisted", Words.count(unlisted, "state") + " with no value, taken as 0");
            }
            report.field("unlistedStates", unlisted);
            report.field("solveSeconds", seconds).line("Time", Words.seconds(seconds));
            return found.optimum().verified()
                    ? 0
                    : found.optimum().status() == Status.INTERRUPTED ? Failures.INTERRUPTED : Failures.NOT_PROVEN;
        }
    }

    private static void describe(Model model, double[] given, Verification found, Report report) {
        Solution optimum = found.optimum();
        int worst = found.worstState();
        double value = model.start().mean(state -> given[state]);
        report.field("value", value)
                .field("optimalValue", optimum.value())
                .field("errorBound", found.errorBound())
                .field("leastError", found.leastError())
                .field("worstState", model.stateLabels().name(worst))
                .field("verified", optimum.verified())
                .field("notes", optimum.notes())
                .line("Criterion", optimum.criterion().toString())
                .line("Value", Words.value(value) + " as given, and " + Words.value(optimum.value()) + " at best");
        if (optimum.verified()) {
            report.line("Error bound", Words.bound(found.errorBound()) + ", proven for every state")
                    .line(
                            "Worst state",
                            model.stateLabels().name(worst) + ": " + Words.value(given[worst]) + " as given, and "
                                    + Words.value(optimum.value(worst)) + " at best");
        }
        optimum.notes().forEach(note -> report.line("Note", note));
    }
}
