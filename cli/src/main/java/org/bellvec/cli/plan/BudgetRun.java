package org.bellvec.cli.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.bellvec.cli.Failures;
import org.bellvec.cli.arguments.CriterionArguments;
import org.bellvec.cli.report.Decimals;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.BudgetPlanner;
import org.bellvec.planning.BudgetedSolution;
import org.bellvec.planning.Solution;
import org.bellvec.planning.Status;
import org.bellvec.planning.Work;
import org.bellvec.planning.recipe.Support;
import org.jspecify.annotations.Nullable;

/** A {@code solve} with {@code --budget}: its checks, its plan and its report. */
final class BudgetRun {
    private final SolveCommand command;
    private final Map<String, Double> limits = new LinkedHashMap<>();
    private @Nullable BudgetedSolution solution;

    BudgetRun(SolveCommand command) {
        this.command = command;
        command.budgets.forEach(this::add);
        prepare(command, "--budget", limits.keySet());
    }

    /** Refuses what does not work with an option that prices these rewards, and has them loaded. */
    static void prepare(SolveCommand command, String option, Set<String> names) {
        CriterionArguments criterion = command.criterionArguments;
        criterion.requireOneDiscount(option);
        criterion.requireSupported(Support.BUDGETS, option, "");
        refuse(option, command.checkpoint != null, "--checkpoint");
        refuse(option, command.warmStart != null, "--warm-start");
        refuse(option, command.modelArguments.matrixFree, "--matrix-free");
        refuse(option, command.clusterArguments.isWanted(), "--master");
        command.modelArguments.needsOtherRewards = true;
        command.modelArguments.unusedColumns.use(names);
    }

    private static void refuse(String option, boolean given, String other) {
        if (given) {
            throw new IllegalArgumentException(option + " does not work with " + other);
        }
    }

    private void add(String budget) {
        int sign = budget.lastIndexOf('=');
        String name =
                budget.substring(0, Math.max(0, sign)).replaceFirst("<$", "").strip();
        if (name.isEmpty() || name.endsWith(">")) {
            throw malformed(budget);
        }
        try {
            if (limits.put(name, Double.valueOf(budget.substring(sign + 1))) != null) {
                throw new IllegalArgumentException("--budget " + name + " is given twice");
            }
        } catch (NumberFormatException e) {
            throw malformed(budget);
        }
    }

    private static IllegalArgumentException malformed(String budget) {
        return new IllegalArgumentException(
                "--budget takes an upper limit as NAME=LIMIT, such as emissions=9.5, and not '" + budget + "'");
    }

    PlanCommand.Plan plan(Model model) {
        return (criteria, options) -> {
            solution = BudgetPlanner.solve(model, criteria.getFirst(), limits, options);
            return List.of(solution.evaluation());
        };
    }

    void describe(Report report) {
        BudgetedSolution found = Objects.requireNonNull(solution);
        Solution values = found.evaluation();
        report.field("value", found.value())
                .field("errorBound", found.errorBound())
                .field("policyLossBound", found.policyLossBound())
                .field("dualBound", found.dualBound())
                .field("converged", found.converged())
                .field("status", Words.of(found.status()))
                .field("iterations", found.iterations())
                .field("method", "column-generation")
                .field("notes", values.notes())
                .line("Criterion", values.criterion().toString())
                .line("Value", Words.value(found.value()))
                .line("Error bound", Words.bound(found.errorBound()) + ", proven by duality for the start")
                .line("Policy loss", "at most " + Words.bound(found.policyLossBound()));
        List<Map<String, @Nullable Object>> objects = new ArrayList<>();
        limits.forEach((name, limit) -> {
            objects.add(new Report()
                    .field("name", name)
                    .field("limit", limit)
                    .field("use", found.use(name))
                    .field("excess", found.excess(name))
                    .field("shadowPrice", found.shadowPrice(name))
                    .fields());
            report.line(
                    "Budget",
                    name + ": uses " + Decimals.rounded(found.use(name), 9, false) + " of " + Words.value(limit)
                            + (found.excess(name) > 0 ? " (at most " + Words.bound(found.excess(name)) + " over)" : "")
                            + ", shadow price " + Words.brief(found.shadowPrice(name)));
        });
        report.field("budgets", objects)
                .line("Policy", randomness(found.policy(), values))
                .line(
                        "Method",
                        "column-generation, " + Words.count(found.iterations(), "iteration") + ", "
                                + Words.of(found.status()));
        values.notes().forEach(note -> report.line("Note", note));
        if (command.solver.explain) {
            WorkReport.describe(found.work(), report);
        }
    }

    private static String randomness(Policy policy, Solution values) {
        int steps = values.criterion().horizon().orElse(1);
        long random = IntStream.range(0, values.states())
                .filter(state -> !policy.isDeterministic()
                        && IntStream.range(0, steps).anyMatch(step -> draws(policy, step, state)))
                .count();
        return random == 0
                ? "deterministic"
                : "random in " + Words.count(random, "state") + (steps > 1 ? ", at some steps" : "");
    }

    private static boolean draws(Policy policy, int step, int state) {
        int likeliest = policy.action(step, state);
        return likeliest != Policy.NO_ACTION && policy.probability(step, state, likeliest) < 1;
    }

    Work work() {
        return Objects.requireNonNull(solution).work();
    }

    void forget() {
        solution = null;
    }

    int status() {
        BudgetedSolution found = Objects.requireNonNull(solution);
        if (found.converged()) {
            return 0;
        }
        boolean over = limits.keySet().stream().anyMatch(name -> found.excess(name) > 0);
        command.warn(SolutionReport.whyNotProven(found.status(), found.errorBound())
                + (over ? ", and the policy may be over a budget" : ""));
        return found.status() == Status.INTERRUPTED ? Failures.INTERRUPTED : Failures.NOT_PROVEN;
    }
}
