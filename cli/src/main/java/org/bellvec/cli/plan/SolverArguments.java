package org.bellvec.cli.plan;

import java.util.List;
import java.util.function.Consumer;
import org.bellvec.cli.Failures;
import org.bellvec.cli.arguments.MachineArguments;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.cli.report.Report;
import org.bellvec.planning.Method;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a question is solved, and how much is shown of that. */
public final class SolverArguments {
    @Option(
            names = "--method",
            order = 20,
            paramLabel = "M",
            description =
                    "auto (default), value-iteration, policy-iteration, modified-policy-iteration or gauss-seidel.")
    public Method method = Method.AUTO;

    @Option(
            names = "--tolerance",
            order = 21,
            paramLabel = "E",
            description =
                    "The largest error allowed in any value. Default: the larger of 1e-6 and 1e-9 of the largest value.")
    public @Nullable Double tolerance;

    @Option(
            names = "--relative-tolerance",
            order = 22,
            paramLabel = "E",
            description = "The same, as a share of the largest value.")
    public @Nullable Double relativeTolerance;

    @Option(names = "--verify", order = 25, description = "Have a separate checker confirm the answer.")
    public boolean verify;

    @Option(names = "--explain", order = 26, description = "Show which methods ran, and the work of each.")
    public boolean explain;

    @Option(names = "--max-iterations", order = 23, paramLabel = "N", description = "Stop after N iterations.")
    public @Nullable Long maxIterations;

    @Option(names = "--first-step-only", order = 31, description = "Write only the first step of a horizon.")
    public boolean firstStepOnly;

    static SolveOptions defaults(MachineArguments machine, ModelArguments loader) {
        return SolveOptions.defaults()
                .withThreads(machine.threads)
                .withKernels(machine.kernels)
                .withMemoryLimit(loader.memoryLimitBytes());
    }

    SolveOptions appliedTo(SolveOptions defaults) {
        SolveOptions options = defaults.withMethod(method).withFirstStepOnly(firstStepOnly);
        options = verify ? options.withVerification(true) : options;
        options = tolerance == null ? options : options.withTolerance(tolerance);
        options = relativeTolerance == null ? options : options.withRelativeTolerance(relativeTolerance);
        return maxIterations == null ? options : options.withMaxIterations(maxIterations);
    }

    void describe(Solution solution, Report report) {
        SolutionReport.describe(solution, report);
        if (explain) {
            WorkReport.describe(solution.work(), report);
        }
    }

    /** Returns the exit status. */
    int describeVerdict(List<Solution> solutions, Report report, Consumer<String> warnings) {
        if (!verify) {
            return 0;
        }
        List<Solution> unconfirmed =
                solutions.stream().filter(solution -> !solution.verified()).toList();
        SolutionReport.describeVerdict(unconfirmed.isEmpty(), report);
        unconfirmed.forEach(solution -> warnings.accept(solution.notes().getLast()));
        return unconfirmed.isEmpty() ? 0 : Failures.NOT_PROVEN;
    }
}
