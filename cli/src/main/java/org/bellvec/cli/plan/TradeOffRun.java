package org.bellvec.cli.plan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.bellvec.cli.Failures;
import org.bellvec.cli.arguments.OutputFiles;
import org.bellvec.cli.report.Decimals;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.io.PolicyFiles;
import org.bellvec.model.Model;
import org.bellvec.planning.BudgetPlanner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.TradeOff;
import org.jspecify.annotations.Nullable;

/** A {@code solve} with {@code --trade-off}: its checks, its plan and its report. */
final class TradeOffRun {
    private static final int ROWS_SHOWN = 40;

    private final SolveCommand command;
    private final String name;
    private @Nullable TradeOff curve;

    TradeOffRun(SolveCommand command, String name) {
        this.command = command;
        this.name = name;
        BudgetRun.prepare(command, "--trade-off", Set.of(name));
        command.requireOneModel("--trade-off");
        if (!command.budgets.isEmpty()) {
            throw new IllegalArgumentException(
                    "--trade-off sets one named reward against the objective, and does not work with --budget");
        }
        refuse(!command.reported.isEmpty(), "--report");
        refuse(command.qOut != null, "--q-out");
        refuse(command.occupancyOut != null, "--occupancy-out");
        refuse(command.plotArguments.file != null, "--plot");
        refuse(OutputFiles.standsAlone(command.out), "--out NAME.policy");
    }

    private static void refuse(boolean given, String option) {
        if (given) {
            throw new IllegalArgumentException(option
                    + " takes one policy, and --trade-off gives one for each corner. Pick a corner with --budget");
        }
    }

    PlanCommand.Plan plan(Model model) {
        return (criteria, options) -> {
            curve = BudgetPlanner.tradeOff(model, criteria.getFirst(), name, options);
            return curve.corners().stream().map(TradeOff.Corner::evaluation).toList();
        };
    }

    void describe(List<Solution> solutions, Report report) {
        TradeOff found = Objects.requireNonNull(curve);
        List<String> notes = solutions.stream()
                .flatMap(each -> each.notes().stream())
                .distinct()
                .toList();
        report.field("tradeOff", name)
                .field("errorBound", found.errorBound())
                .field("useErrorBound", found.useErrorBound())
                .field("leastUse", found.leastUse())
                .field("highestLimit", found.highestLimit())
                .field("converged", found.converged())
                .field("status", Words.of(found.status()))
                .field("iterations", found.iterations())
                .field("method", "dichotomic-search")
                .field("notes", notes)
                .line("Criterion", solutions.getFirst().criterion().toString())
                .line("Trade-off", "against " + name + ", " + Words.count(solutions.size(), "corner"))
                .line(
                        "Error bound",
                        Words.bound(found.errorBound()) + ", proven by duality for the start, at every limit"
                                + (Double.isFinite(found.highestLimit())
                                        ? " up to " + Words.brief(found.highestLimit())
                                        : ""))
                .line(
                        "Method",
                        "dichotomic-search, " + Words.count(found.iterations(), "iteration") + ", "
                                + Words.of(found.status()));
        notes.forEach(note -> report.line("Note", note));
        if (command.solver.explain) {
            WorkReport.describe(found.work(), report);
        }
        addCorners(found, report);
    }

    private void addCorners(TradeOff found, Report report) {
        List<Map<String, @Nullable Object>> objects = new ArrayList<>();
        report.row("corner", name, "value", "shadow price");
        for (TradeOff.Corner corner : found.corners()) {
            objects.add(new Report()
                    .field("corner", objects.size() + 1)
                    .field("use", corner.use())
                    .field("value", corner.value())
                    .field("shadowPrice", corner.shadowPrice())
                    .fields());
            if (objects.size() <= ROWS_SHOWN) {
                report.row(
                        Integer.toString(objects.size()),
                        Math.abs(corner.use()) <= found.useErrorBound()
                                ? "0"
                                : Decimals.rounded(corner.use(), 9, false),
                        Words.value(corner.value()),
                        Words.brief(corner.shadowPrice()));
            }
        }
        report.field("corners", objects);
    }

    /** Writes the policies, and returns the exit status. */
    int finish(Model model, List<Solution> solutions, Report report) throws IOException {
        TradeOff found = Objects.requireNonNull(curve);
        int hidden = solutions.size() - ROWS_SHOWN;
        String more = hidden <= 0
                ? ""
                : "... and " + Words.count(hidden, "more corner")
                        + ". --json lists them all, and a larger --tolerance gives fewer. ";
        if (command.out != null) {
            PolicyFiles.writeByCorner(command.out, model, found);
        }
        report.footer(more
                + (command.out == null
                        ? "--out FILE writes each corner's policy."
                        : "The policies are in " + command.out + "."));
        if (found.converged()) {
            return 0;
        }
        command.warn(SolutionReport.whyNotProven(found.status(), found.errorBound()));
        return Failures.NOT_PROVEN;
    }
}
