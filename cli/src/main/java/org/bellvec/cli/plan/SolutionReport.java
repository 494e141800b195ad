package org.bellvec.cli.plan;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.io.table.LabelColumns;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.bellvec.planning.Status;
import org.jspecify.annotations.Nullable;

/** Puts a solution into words and fields. */
final class SolutionReport {
    private static final int ROWS_SHOWN = 10;

    private SolutionReport() {}

    static void describe(Solution solution, Report report) {
        report.field("value", solution.value())
                .field("errorBound", solution.errorBound())
                .field("policyLossBound", solution.policyLossBound())
                .field("converged", solution.converged())
                .field("status", Words.of(solution.status()))
                .field("iterations", solution.iterations())
                .field("method", Words.of(solution.method()))
                .field("notes", solution.notes());
        solution.notes().forEach(report::remark);
        if (!report.showsText()) {
            return;
        }
        report.line("Criterion", solution.criterion().toString())
                .line("Value", Words.value(solution.value()))
                .line("Error bound", Words.bound(solution.errorBound()) + ", proven for every state")
                .line("Policy loss", "at most " + Words.bound(solution.policyLossBound()))
                .line(
                        "Method",
                        Words.of(solution.method()) + ", " + Words.count(solution.iterations(), "iteration") + ", "
                                + Words.of(solution.status()));
        solution.notes().forEach(note -> report.line("Note", note));
    }

    static void describeTimes(double loadSeconds, double solveSeconds, Report report) {
        report.field("loadSeconds", loadSeconds)
                .field("solveSeconds", solveSeconds)
                .line("Time", Words.seconds(loadSeconds) + " to load, " + Words.seconds(solveSeconds) + " to solve");
    }

    static void describeVerdict(boolean verified, Report report) {
        report.field("verified", verified).line("Verified", verified ? "yes, by the separate checker" : "no");
    }

    static void showPolicy(Model model, Solution solution, @Nullable Path written, Report report) {
        if (solution.criterion().isAverage()) {
            report.field("bias", model.start().mean(solution::bias));
        }
        if (!report.showsText()) {
            return;
        }
        Policy policy = solution.policy();
        boolean byStep = solution.criterion().horizon().isPresent();
        String likeliest = policy.isDeterministic() ? "" : "likeliest ";
        boolean average = solution.criterion().isAverage();
        LabelColumns states = LabelColumns.states(model);
        LabelColumns actions = LabelColumns.actions(model);
        List<String> headings = actions.names().stream()
                .map(name -> likeliest + name + (byStep ? " at step 1" : ""))
                .toList();
        addRow(report, states.names(), headings, average ? "gain" : "value", average ? "bias" : "");
        for (int state = 0; state < Math.min(model.states(), ROWS_SHOWN); state++) {
            addRow(
                    report,
                    states.labels(state),
                    model.actionCount(0, state) == 0
                            ? Collections.nCopies(headings.size(), "(terminal)")
                            : actions.labels(policy.action(0, state)),
                    Words.value(solution.value(state)),
                    average ? Words.brief(solution.bias(state)) : "");
        }
        int hidden = model.states() - ROWS_SHOWN;
        if (written != null) {
            report.footer("The whole policy is in " + written + ".");
        } else if (hidden > 0) {
            report.footer("... and " + Words.count(hidden, "more state") + ". --out FILE writes them all.");
        }
    }

    private static void addRow(Report report, List<String> state, List<String> action, String... numbers) {
        report.row(
                Stream.of(state, action, List.of(numbers)).flatMap(List::stream).toArray(String[]::new));
    }

    static String whyNotProven(Solution solution) {
        return whyNotProven(solution.status(), solution.errorBound());
    }

    static String whyNotProven(Status status, double errorBound) {
        String cause = switch (status) {
            case ITERATION_LIMIT -> "the iteration limit came first; raise --max-iterations";
            case PRECISION_LIMIT ->
                "it is below the rounding of the model's own numbers, or needs more digits than the limits on work and"
                        + " memory allow; raise --tolerance";
            case INTERRUPTED, CONVERGED -> "the solve was interrupted";
        };
        return "the tolerance was not met: " + cause + ". The error is at most " + Words.bound(errorBound);
    }
}
