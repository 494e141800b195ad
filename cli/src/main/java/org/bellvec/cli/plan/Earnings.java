package org.bellvec.cli.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bellvec.cli.Failures;
import org.bellvec.cli.arguments.CriterionArguments;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.io.format.WrittenRewards;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.jspecify.annotations.Nullable;

/** What {@code --report} adds: a policy's value in other rewards than those it was found for. */
final class Earnings {
    private static final String ALL = "all";

    private final PlanCommand command;
    private final Map<String, Model> views = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    /** Finds the names, so that a wrong one is refused before the solve. */
    Earnings(PlanCommand command, Model model) {
        this.command = command;
        for (String given : command.reported) {
            for (String name : model.rewardNames().contains(given) ? new String[] {given} : given.split(",", -1)) {
                add(name.strip(), model);
            }
        }
        command.modelArguments.unusedColumns.use(views.keySet());
    }

    private void add(String name, Model model) {
        if (name.equalsIgnoreCase(ALL) && !model.rewardNames().contains(name)) {
            Map<String, Model> others = WrittenRewards.others(model, notes);
            views.putAll(others);
            if (others.isEmpty()) {
                notes.add("the model has no other rewards to report, apart from steps");
            }
            return;
        }
        try {
            Model view = model.withRewards(name);
            // Rewards that could not be read say so when they are first used.
            view.summary();
            views.put(view.rewardName().orElse(name), view);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("--report " + name + ": " + e.getMessage(), e);
        }
    }

    /** Refuses what can be refused before the model is loaded. */
    static void check(PlanCommand command) {
        CriterionArguments criterion = command.criterionArguments;
        criterion.requireOneDiscount("--report");
        if (!criterion.reach.isEmpty()) {
            throw new IllegalArgumentException(
                    "--report does not work with --reach, which counts no rewards. Write the policy with --out, and evaluate it");
        }
        if (criterion.hasNature()) {
            throw new IllegalArgumentException(
                    "--report does not work with " + criterion.natureOption()
                            + ", since nature picks other probabilities for each reward. Write the policy with --out, and evaluate it");
        }
        if (criterion.horizon != null && command.solver.firstStepOnly) {
            throw new IllegalArgumentException(
                    "--report follows the policy through every step. Leave out --first-step-only");
        }
    }

    /** Evaluates the policy in each, and returns the exit status. */
    int describe(Criterion criterion, Policy policy, SolveOptions options, Report report) {
        int status = 0;
        List<Map<String, @Nullable Object>> objects = new ArrayList<>();
        for (Map.Entry<String, Model> view : views.entrySet()) {
            Report object = new Report().field("name", view.getKey());
            try {
                // The entropy of logit choice is no part of a named reward.
                Solution earned = Planner.evaluate(view.getValue(), criterion.withTemperature(0), policy, options);
                object.field("value", earned.value())
                        .field("errorBound", earned.errorBound())
                        .field("converged", earned.converged());
                report.line(
                        "Earns",
                        view.getKey() + ": " + Words.value(earned.value()) + ", within "
                                + Words.bound(earned.errorBound()));
                status = Math.max(status, command.statusOf(earned, "for " + view.getKey() + ", "));
            } catch (IllegalArgumentException undefined) {
                object.field("value", null).field("errorBound", null).field("converged", false);
                report.line("Earns", view.getKey() + ": no value. " + undefined.getMessage());
                command.warn("for " + view.getKey() + ": " + undefined.getMessage());
                status = Math.max(status, Failures.NOT_PROVEN);
            }
            objects.add(object.fields());
        }
        report.field("earnings", objects);
        notes.forEach(note -> report.line("Note", note));
        return status;
    }
}
