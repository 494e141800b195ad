package org.bellvec.cli.plan;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import org.bellvec.cli.BellvecCommand;
import org.bellvec.cli.Job;
import org.bellvec.cli.PythonCall;
import org.bellvec.cli.ResultArrays;
import org.bellvec.cli.arguments.CriterionArguments;
import org.bellvec.cli.arguments.MachineArguments;
import org.bellvec.cli.arguments.MaximizeArgument;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.cli.held.HeldModel;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.model.StartDistribution;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.jspecify.annotations.Nullable;

/**
 * One call of the {@link Planner} on a model that Python holds. Python sets the fields. The groups of options are the command line's, so
 * both check and word a question alike.
 */
public final class PlannerCall extends PythonCall {
    public final ModelArguments loader = new ModelArguments();
    public final MaximizeArgument maximize = loader.maximize;
    public final CriterionArguments criterion = new CriterionArguments();
    public final SolverArguments solver = new SolverArguments();
    public final MachineArguments machine = new MachineArguments();
    public final PartialPolicy partial = new PartialPolicy();

    public double @Nullable [] startDistribution;
    public double @Nullable [] terminalValues;
    public double @Nullable [] warmStart;

    /** The result that the warm start is from. */
    public @Nullable ResultArrays earlier;

    /** The one to evaluate, or null for the best. */
    public @Nullable Policy policy;

    public PlannerCall() {}

    public void setDiscount(double discount) {
        criterion.discounts = List.of(discount);
    }

    /** Refuses a bad question before a model is packed for it. */
    public void check() {
        var _ = checkedOptions(OptionalDouble.empty());
    }

    private SolveOptions checkedOptions(OptionalDouble ownDiscount) {
        machine.check();
        criterion.checkAndPrepare(ownDiscount, loader);
        return solver.appliedTo(SolverArguments.defaults(machine, loader));
    }

    public Job job(HeldModel held, String name, double loadSeconds, boolean isBrief) {
        return new Job(() -> outcome(plan(held, name, loadSeconds)), isBrief);
    }

    private Report plan(HeldModel held, String name, double loadSeconds) throws IOException {
        SolveOptions options = checkedOptions(held.origin().discount());
        loader.hasTerminalValues = terminalValues != null;
        Model lent = loader.borrow(name, held);
        Model model = startDistribution == null ? lent : lent.withStart(StartDistribution.of(startDistribution));
        Criterion plain = criterion.criteria(name, model, loader, exchange).getFirst();
        Criterion asked = terminalValues == null ? plain : plain.withTerminalValues(terminalValues);
        SolveOptions running = exchange.watching(
                warmStart == null
                        ? options
                        : PairArrays.resuming(options, warmStart, plain, earlier == null ? null : earlier.solution()));
        long start = System.nanoTime();
        Solution solution = policy == null
                ? Planner.solve(model, asked, running)
                : Planner.evaluate(model, asked, partial.completed(model, policy), running);
        double solveSeconds = BellvecCommand.secondsSince(start);
        arrays().addSolutions(model, List.of(solution), options);
        Report report = describe(name, model, solution);
        SolutionReport.describeTimes(loadSeconds, solveSeconds, report);
        return report;
    }

    private Report describe(String name, Model model, Solution solution) {
        Report report = new Report(false);
        ModelReport.describe(name, model, criterion, report);
        loader.unusedColumns.describe(report);
        solver.describe(solution, report);
        if (policy != null) {
            partial.describe(report);
        }
        machine.describe(solution.kernels(), report);
        var _ = solver.describeVerdict(List.of(solution), report, this::warn);
        if (!solution.converged()) {
            warn(SolutionReport.whyNotProven(solution));
        }
        SolutionReport.showPolicy(model, solution, null, report);
        return report;
    }

    private void warn(String message) {
        warnings.add(Words.printable(message));
    }
}
