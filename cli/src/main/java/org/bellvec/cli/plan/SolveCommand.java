package org.bellvec.cli.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.bellvec.cli.arguments.ClusterArguments;
import org.bellvec.cli.arguments.Invocation;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.cli.arguments.OutputFiles;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.UnusedColumnReport;
import org.bellvec.cluster.Cluster;
import org.bellvec.cluster.Recipe;
import org.bellvec.io.CheckpointFile;
import org.bellvec.model.Model;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.Work;
import org.bellvec.planning.recipe.Support;
import org.bellvec.structured.sweep.Plan;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "solve",
        description = "Find an optimal policy and its values.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Example:",
            "  bellvec solve examples/inventory.csv --discount 0.95 --out policy.csv",
            "  bellvec solve savings:wealth=100/200/400 --discount 0.98"
        })
public final class SolveCommand extends PlanCommand {
    private static final double DEFAULT_SECONDS = 60;

    @Option(
            names = "--budget",
            order = 11,
            paramLabel = "NAME=LIMIT",
            description = "Keep the value of these named rewards, from the start, at most LIMIT. Repeatable.")
    List<String> budgets = new ArrayList<>();

    @Option(
            names = "--trade-off",
            order = 11,
            paramLabel = "NAME",
            description = "Find the best value at every budget for these named rewards, with a policy for each corner.")
    @Nullable
    String tradeOff;

    @Option(
            names = "--checkpoint",
            order = 40,
            paramLabel = "FILE",
            description = "Save the values here as the solve goes, and resume from them if the file exists.")
    @Nullable
    Path checkpoint;

    @Option(
            names = "--checkpoint-every",
            order = 41,
            paramLabel = "SECONDS",
            description = "The time between checkpoints. Default: 60.")
    @Nullable
    Double checkpointSeconds;

    @Option(
            names = "--property",
            order = 0,
            paramLabel = "TEXT|NAME",
            description =
                    "For a model in the PRISM language: a property such as 'Pmax=? [ F \"done\" ]', or one of --properties.")
    @Nullable
    String property;

    @Option(
            names = "--properties",
            order = 0,
            paramLabel = "FILE",
            description = "A file of such properties. Without --property, all are checked.")
    @Nullable
    Path properties;

    @Mixin
    PlotArguments plotArguments = new PlotArguments();

    @Mixin
    ClusterArguments clusterArguments = new ClusterArguments();

    @Option(
            names = "--partitions",
            order = 61,
            paramLabel = "N",
            description = "On Spark: split the states into N ranges. Default: one for each core.")
    @Nullable
    Integer partitions;

    private @Nullable Cluster cluster;
    private @Nullable BudgetRun budgetRun;
    private @Nullable TradeOffRun tradeOffRun;

    @Override
    public int run(Report report, Progress progress) throws IOException {
        if (property != null || properties != null) {
            return new PropertyRun(this, progress).run(report);
        }
        tradeOffRun = tradeOff == null ? null : new TradeOffRun(this, tradeOff);
        budgetRun = budgets.isEmpty() ? null : new BudgetRun(this);
        modelArguments.needsOtherRewards = budgetRun != null || tradeOffRun != null;
        if (!reported.isEmpty()
                && (clusterArguments.isWanted() || (checkpoint != null && criterionArguments.horizon != null))) {
            throw new IllegalArgumentException("--report does not work with "
                    + (clusterArguments.isWanted() ? "--master" : "the --checkpoint of a horizon"));
        }
        checkCheckpoint();
        plotArguments.check();
        if (plotArguments.file != null) {
            requireOneSolution("--plot");
        }
        if (partitions != null && !clusterArguments.isWanted()) {
            throw new IllegalArgumentException("--partitions needs --master");
        }
        if (clusterArguments.isWanted()) {
            requireOneModel("--master");
            criterionArguments.requireSupported(Support.CLUSTER, "--master", "");
        }
        if (clusterArguments.isWanted() && modelArguments.matrixFree) {
            throw new IllegalArgumentException("on Spark each partition packs its rows. Leave out --matrix-free");
        }
        try {
            return super.run(report, progress);
        } finally {
            if (cluster != null) {
                cluster.close();
            }
        }
    }

    private void checkCheckpoint() {
        if (checkpointSeconds != null && (checkpoint == null || !(checkpointSeconds >= 0))) {
            throw new IllegalArgumentException(
                    "--checkpoint-every takes 0 or more seconds, and needs --checkpoint FILE");
        }
        if (checkpoint != null) {
            requireOneSolution("--checkpoint");
            criterionArguments.requireSupported(Support.CHECKPOINTS, "--checkpoint", "");
        }
        if (checkpoint != null && criterionArguments.horizon != null && occupancyOut != null) {
            throw new IllegalArgumentException(
                    "a checkpoint holds one step of a horizon, and --occupancy-out needs them all");
        }
        if (checkpoint != null && criterionArguments.horizon != null && writesTables() && !solver.firstStepOnly) {
            throw new IllegalArgumentException(
                    "a checkpoint holds one step of a horizon, so with --out or --q-out add --first-step-only");
        }
    }

    @Override
    void addFiles(OutputFiles files) throws IOException {
        files.writes(checkpoint, plotArguments.file);
    }

    @Override
    Model load(Progress progress) throws IOException {
        if (!clusterArguments.isWanted()) {
            return super.load(progress);
        }

        cluster = clusterArguments.connect();
        return cluster.distribute(
                new Source(Invocation.of(spec), modelArguments.unusedColumns),
                partitions == null ? cluster.cores() : partitions);
    }

    /** Loads the model on each machine. Only the driver's own copy reports on the file. */
    private static final class Source implements Recipe<Model> {
        private static final long serialVersionUID = 1;

        private final Invocation invocation;
        private final transient @Nullable UnusedColumnReport unused;

        Source(Invocation invocation, UnusedColumnReport unused) {
            this.invocation = invocation;
            this.unused = unused;
        }

        @Override
        public Model make() throws IOException {
            SolveCommand command = invocation.parse(new SolveCommand(), solve -> solve.modelArguments);
            ModelArguments loader = command.modelArguments;
            loader.passesRowsOn = true;
            command.criterionArguments.prepare(loader);
            loader.hasTerminalValues = command.terminalValues != null;
            Model model = loader.load(command.modelName, new Progress());
            if (unused != null) {
                loader.unusedColumns.names().forEach(unused::add);
            }
            return model;
        }
    }

    @Override
    void draw(Model model, Solution solution, Destination destination, Report report) throws IOException {
        plotArguments.draw(model, solution, destination, report);
    }

    @Override
    void describe(Solution solution, Report report) {
        if (budgetRun == null) {
            super.describe(solution, report);
        } else {
            budgetRun.describe(report);
        }
    }

    @Override
    void describeAll(List<Solution> solutions, Report report) {
        if (tradeOffRun == null) {
            super.describeAll(solutions, report);
        } else {
            tradeOffRun.describe(solutions, report);
        }
    }

    @Override
    int finishAll(Model model, List<Solution> solutions, Report report) throws IOException {
        return tradeOffRun == null
                ? super.finishAll(model, solutions, report)
                : tradeOffRun.finish(model, solutions, report);
    }

    @Override
    Work work(Solution solution) {
        return budgetRun == null ? super.work(solution) : budgetRun.work();
    }

    @Override
    void forget() {
        if (budgetRun != null) {
            budgetRun.forget();
        }
    }

    @Override
    boolean restsOnStart() {
        return budgetRun != null || tradeOffRun != null || super.restsOnStart();
    }

    @Override
    int status(Solution solution) {
        return budgetRun == null ? super.status(solution) : budgetRun.status();
    }

    @Override
    Plan prepare(Model model) {
        plotArguments.check(model);
        if (budgetRun != null) {
            return budgetRun.plan(model);
        }
        if (tradeOffRun != null) {
            return tradeOffRun.plan(model);
        }
        if (checkpoint == null) {
            return (criteria, options) -> Planner.solveEach(model, criteria, options);
        }
        CheckpointFile file = CheckpointFile.at(checkpoint);
        Duration interval =
                Duration.ofMillis((long) (1000 * Objects.requireNonNullElse(checkpointSeconds, DEFAULT_SECONDS)));
        return (criteria, options) ->
                List.of(Planner.solve(model, criteria.getFirst(), options.withCheckpoints(file, interval)));
    }
}
