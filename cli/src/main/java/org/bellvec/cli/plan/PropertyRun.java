package org.bellvec.cli.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bellvec.cli.BellvecCommand;
import org.bellvec.cli.Failures;
import org.bellvec.cli.arguments.PrismFile;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.cli.startup.WarmUp;
import org.bellvec.io.PolicyFiles;
import org.bellvec.language.ModelChecker;
import org.bellvec.language.PrismModel;
import org.bellvec.language.Property;
import org.bellvec.language.PropertyResult;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.planning.Status;
import org.jspecify.annotations.Nullable;

/** A {@code solve} with {@code --property} or {@code --properties}. */
final class PropertyRun {
    private static final List<String> OPTIONS = List.of(
            "--property",
            "--properties",
            "--const",
            "--method",
            "--tolerance",
            "--relative-tolerance",
            "--max-iterations",
            "--verify",
            "--explain",
            "--out",
            "--first-step-only",
            "--row-tolerance",
            "--memory-limit",
            "--json",
            "--threads",
            "--kernels");

    private final SolveCommand command;
    private final Progress progress;
    private final SolveOptions options;
    private double solveSeconds;

    PropertyRun(SolveCommand command, Progress progress) {
        this.command = command;
        this.progress = progress;
        options = command.options()
                .withProgress(progress)
                .withFirstStepOnly(command.solver.firstStepOnly || command.out == null);
    }

    int run(Report report) throws IOException {
        checkOptions();
        long start = System.nanoTime();
        PrismModel model = command.modelArguments.prism.read(Path.of(command.modelName));
        model = command.properties == null ? model : model.withProperties(command.properties);
        List<Property> all = command.property == null ? model.properties() : List.of(model.property(command.property));
        List<Property> valid =
                all.stream().filter(property -> property.fault().isEmpty()).toList();
        if (valid.isEmpty()) {
            throw new IllegalArgumentException(
                    all.isEmpty()
                            ? command.properties + " has no property"
                            : all.getFirst().fault().orElseThrow());
        }
        if ((command.out != null || command.solver.explain)
                && (all.size() > 1 || !all.getFirst().hasSolution())) {
            throw new IllegalArgumentException((command.out != null ? "--out" : "--explain")
                    + " needs one --property, without G, X, a lower bound, a bound of 0 or one on rewards");
        }
        WarmUp.stop();
        int status;
        ModelOptions building = command.modelArguments.options().withProgress(progress.orCancel());
        try (ModelChecker checker =
                command.out == null ? model.explore(valid, building) : model.exploreAll(valid, building)) {
            describeModel(checker.model(valid.getFirst()), report);
            status = all.size() == 1 ? checkOne(checker, all.getFirst(), report) : checkEach(checker, all, report);
        }
        progress.close();
        SolutionReport.describeTimes(BellvecCommand.secondsSince(start) - solveSeconds, solveSeconds, report);
        return status;
    }

    private void checkOptions() throws IOException {
        PrismFile.require(
                command.modelName, command.exchange, command.property == null ? "--properties" : "--property");
        command.refuseOptionsBut(
                OPTIONS,
                "does not work with a property, which states the whole question."
                        + " Leave it out, or ask with --reach, --total or --average");
        if (command.clusterArguments.isWanted()) {
            throw new IllegalArgumentException("a property cannot be checked under spark-submit");
        }
        command.modelArguments
                .files(command.modelName)
                .reads(command.properties)
                .writesPolicy(command.out);
    }

    private void describeModel(Model model, Report report) {
        ModelReport.describeSize(command.modelName, model, report);
        if (model.summary().canEnd()) {
            report.line("Explored", "up to the states that settle the question. 'bellvec info' counts all");
        }
    }

    private PropertyResult check(ModelChecker checker, Property property) {
        var _ = checker.model(property);
        long start = System.nanoTime();
        PropertyResult result = checker.check(property, options);
        solveSeconds += BellvecCommand.secondsSince(start);
        return result;
    }

    private int checkOne(ModelChecker checker, Property property, Report report) throws IOException {
        PropertyResult result = check(checker, property);
        addFields(property, result, report);
        report.line("Property", property.toString());
        verdict(result).ifPresent(verdict -> report.line("Holds", verdict));
        report.line("Value", Words.value(result.value()))
                .line("Error bound", Words.bound(result.errorBound()) + ", proven");
        result.notes().forEach(note -> report.line("Note", note));
        if (command.solver.verify) {
            SolutionReport.describeVerdict(result.verified(), report);
        }
        int status = statusOf(result, "");
        Solution solution = result.solution().orElse(null);
        if (solution != null) {
            Model model = checker.model(property);
            if (command.solver.explain) {
                WorkReport.describe(solution.work(), report);
            }
            command.exchange.keep(arrays -> arrays.addSolution(model, solution));
            if (command.out != null) {
                Path written = command.destination(status == Failures.INTERRUPTED, report)
                        .of(command.out);
                PolicyFiles.write(written, model, solution);
                report.footer("The policy and each state's value are in " + written + ".");
            }
        }
        return status;
    }

    /** A property with a fault spares the others. */
    private int checkEach(ModelChecker checker, List<Property> all, Report report) {
        List<Map<String, @Nullable Object>> listed = new ArrayList<>();
        report.field("properties", listed).row("name", "value", "error bound", "property");
        int status = 0;
        for (Property property : all) {
            Report own = new Report();
            String which = "for the property '" + property.name() + "', ";
            try {
                PropertyResult result = check(checker, property);
                addFields(property, result, own);
                report.row(
                        property.name(),
                        verdict(result).orElse(Words.value(result.value())),
                        result.holds().isPresent() ? "" : Words.bound(result.errorBound()),
                        property.toString());
                result.notes().forEach(note -> report.line("Note", which + note));
                status = Math.max(status, statusOf(result, which));
            } catch (IllegalArgumentException fault) {
                own.field("name", property.name())
                        .field("property", property.toString())
                        .field("fault", fault.getMessage());
                report.row(property.name(), "refused", "", property.toString());
                command.warn(which + fault.getMessage());
                status = Math.max(status, Failures.BAD_INPUT);
            }
            listed.add(own.fields());
            if (status == Failures.INTERRUPTED) {
                break;
            }
        }
        return status;
    }

    private static Optional<String> verdict(PropertyResult result) {
        return result.isUndecided() ? Optional.of("undecided") : result.holds().map(String::valueOf);
    }

    private void addFields(Property property, PropertyResult result, Report report) {
        report.field("name", property.name())
                .field("property", property.toString())
                .field("value", result.value())
                .field("errorBound", result.errorBound())
                .field("holds", result.holds().orElse(null))
                .field("converged", result.status() == Status.CONVERGED)
                .field("status", Words.of(result.status()))
                .field("notes", result.notes());
        if (command.solver.verify) {
            report.field("verified", result.verified());
        }
    }

    private int statusOf(PropertyResult result, String which) {
        if (result.status() != Status.CONVERGED) {
            boolean isTie = result.isUndecided() && result.status() == Status.PRECISION_LIMIT;
            command.warn(which
                    + (isTie
                            ? "the value is too near the threshold to decide it. The two may be equal"
                            : SolutionReport.whyNotProven(result.status(), result.errorBound())));
            return result.status() == Status.INTERRUPTED ? Failures.INTERRUPTED : Failures.NOT_PROVEN;
        }
        if (command.solver.verify && !result.verified()) {
            command.warn(
                    which + "the checker has not confirmed the answer. It takes no bound on rewards, and none of 0");
            return Failures.NOT_PROVEN;
        }
        return 0;
    }
}
