package org.bellvec.cli.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bellvec.cli.Failures;
import org.bellvec.cli.arguments.OutputFiles;
import org.bellvec.cli.arguments.ParameterSweep;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.io.PolicyFiles;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.planning.Status;
import org.bellvec.planning.Work;
import org.bellvec.planning.recipe.Support;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code solve} and {@code evaluate} share: load, plan, write, report. */
abstract class PlanCommand extends CriterionCommand {
    /** The planning that is left once the inputs are read. */
    @FunctionalInterface
    interface Plan {
        List<Solution> run(List<Criterion> criteria, SolveOptions options);
    }

    /** The status is that of {@code --report} and {@code --verify}. */
    record Solved(List<Solution> solutions, int status) {}

    /** Gives the name under which an output is written. */
    @FunctionalInterface
    interface Destination {
        Path of(Path output) throws IOException;
    }

    @Option(
            names = "--terminal-values",
            order = 10,
            paramLabel = "FILE",
            description = "A state,value file of what is paid after the horizon, or at the time of --within.")
    @Nullable
    Path terminalValues;

    @Mixin
    SolverArguments solver = new SolverArguments();

    @Option(
            names = "--warm-start",
            order = 24,
            paramLabel = "FILE",
            description = "Start from the values in a state,value file, such as an earlier --out.")
    @Nullable
    Path warmStart;

    @Option(
            names = "--out",
            order = 30,
            paramLabel = "FILE",
            description = "Write the whole policy and its values as CSV, or as a compact NAME.policy.")
    @Nullable
    Path out;

    @Option(
            names = "--q-out",
            order = 32,
            paramLabel = "FILE",
            description = "Write the value of every action in every state as CSV.")
    @Nullable
    Path qOut;

    @Option(
            names = "--occupancy-out",
            order = 33,
            paramLabel = "FILE",
            description = "Write how much the policy uses each action in each state, from the start, as CSV.")
    @Nullable
    Path occupancyOut;

    @Option(
            names = "--report",
            order = 12,
            paramLabel = "NAME,...",
            description = "Also find what the policy earns in these named rewards, in steps, or in all.")
    List<String> reported = new ArrayList<>();

    /** What starts each warning, while one model of a sweep is worked on. */
    String where = "";

    @Override
    public void warn(String message) {
        super.warn(where + message);
    }

    abstract Plan prepare(Model model) throws IOException;

    void describe(Solution solution, Report report) {
        solver.describe(solution, report);
    }

    Work work(Solution solution) {
        return solution.work();
    }

    /** Lets go of what the last plan found, and so of its model. */
    void forget() {}

    /** Whether more than the one value from the start would change with it. */
    boolean restsOnStart() {
        return occupancyOut != null;
    }

    int status(Solution solution) {
        return statusOf(solution, "");
    }

    /** Adds what only this command reads and writes. */
    abstract void addFiles(OutputFiles files) throws IOException;

    void draw(Model model, Solution solution, Destination destination, Report report) throws IOException {}

    Model load(Progress progress) throws IOException {
        return modelArguments.load(modelName, progress);
    }

    @Override
    public int run(Report report, Progress progress) throws IOException {
        prepareCriterion();
        modelArguments.hasTerminalValues = terminalValues != null;
        if (!reported.isEmpty()) {
            Earnings.check(this);
            modelArguments.needsOtherRewards = true;
        }
        // Bad options are refused before a model is loaded.
        var _ = options();
        Optional<ParameterSweep> sweep = modelArguments.sweep(modelName);
        if (sweep.isPresent()) {
            criterionArguments.requireOneDiscount("a sweep");
            checkOutputs(sweep.get().models().getFirst());
            return new SweepRun(this, sweep.get(), progress).run(report);
        }
        checkOutputs(modelName);
        long loadStart = System.nanoTime();
        try (Model model = exchange.keptOpen(load(progress))) {
            Solved solved = solve(modelName, model, givenWarmStart(model), loadStart, progress, report);
            List<Solution> solutions = solved.solutions;
            exchange.keep(arrays -> arrays.addSolutions(model, solutions, options()));
            return Math.max(solved.status, finishAll(model, solutions, report));
        }
    }

    /** Several solutions get a table when they are finished. */
    void describeAll(List<Solution> solutions, Report report) {
        if (solutions.size() == 1) {
            describe(solutions.getFirst(), report);
        }
    }

    /** Writes and shows the policies, and returns the exit status. */
    int finishAll(Model model, List<Solution> solutions, Report report) throws IOException {
        return solutions.size() == 1
                ? finish(model, solutions.getFirst(), report)
                : finishEach(model, solutions, report);
    }

    final double @Nullable [] givenWarmStart(Model model) throws IOException {
        return warmStart == null ? null : exchange.values(warmStart, model);
    }

    /** Plans for one model, and reports all but the policy. */
    final Solved solve(
            String name, Model model, double @Nullable [] initial, long loadStart, Progress progress, Report report)
            throws IOException {
        SolveOptions options = options().withProgress(progress);
        List<Criterion> criteria = criteria(name, model);
        requireMeaning(model);
        Earnings earnings = reported.isEmpty() ? null : new Earnings(this, model);
        // Terminal values and a warm start belong to the model's own rewards.
        Criterion plain = criteria.getFirst();
        if (terminalValues != null) {
            double[] paid = exchange.values(terminalValues, model);
            criteria = criteria.stream()
                    .map(criterion -> criterion.withTerminalValues(paid))
                    .toList();
        }
        Plan plan = prepare(model);
        double loadSeconds = secondsSince(loadStart);
        long solveStart = System.nanoTime();
        List<Solution> solutions = plan.run(
                criteria, initial == null ? options : PairArrays.resuming(options, initial, plain, exchange.earlier));
        double solveSeconds = secondsSince(solveStart);
        ModelReport.describe(name, model, criterionArguments, report);
        if (restsOnStart()) {
            ModelReport.remarkOnStart(model.start(), model.stateLabels(), report);
        }
        modelArguments.unusedColumns.describe(report);
        describeAll(solutions, report);
        SolveOptions unverified = solver.verify ? options.withVerification(false) : options;
        int earned = earnings == null
                ? 0
                : earnings.describe(plain, solutions.getFirst().policy(), unverified, report);
        progress.close();
        machine.describe(solutions.getFirst().kernels(), report);
        SolutionReport.describeTimes(loadSeconds, solveSeconds, report);
        return new Solved(solutions, Math.max(earned, solver.describeVerdict(solutions, report, this::warn)));
    }

    private void requireMeaning(Model model) {
        if (model.uniformRate().isPresent() && qOut != null) {
            throw new IllegalArgumentException(
                    "--q-out does not work in continuous time, where an action has no single step to be valued by");
        }
    }

    final boolean writesTables() {
        return out != null || qOut != null || occupancyOut != null;
    }

    /** For an option that serves a single solution. */
    final void requireOneSolution(String option) {
        criterionArguments.requireOneDiscount(option);
        requireOneModel(option);
    }

    final void requireOneModel(String option) {
        if (modelArguments.sweep(modelName).isPresent()) {
            throw new IllegalArgumentException(
                    option + " takes one model, and " + modelName + " is a sweep over several");
        }
    }

    private void checkOutputs(String model) throws IOException {
        if (OutputFiles.standsAlone(out)) {
            requireOneSolution("--out NAME.policy");
        }
        if (qOut != null || occupancyOut != null) {
            requireOneSolution(qOut != null ? "--q-out" : "--occupancy-out");
        }
        if (occupancyOut != null) {
            criterionArguments.requireSupported(
                    Support.OCCUPANCY,
                    "--occupancy-out",
                    ", where nature picks the probabilities. Write the policy with --out, and evaluate it without "
                            + criterionArguments.natureOption());
        }
        if (occupancyOut != null && solver.firstStepOnly && criterionArguments.horizon != null) {
            throw new IllegalArgumentException(
                    "--occupancy-out follows the policy through every step. Leave out --first-step-only");
        }
        OutputFiles files = modelArguments.files(model).reads(terminalValues);
        addFiles(files.writesPolicy(out).writesTables(qOut, occupancyOut));
        // Only --out holds values that can stand in for those of the warm start.
        addFiles(new OutputFiles().writes(qOut, occupancyOut).reads(warmStart));
    }

    private int finish(Model model, Solution solution, Report report) throws IOException {
        int status = status(solution);
        Destination destination = destination(status == Failures.INTERRUPTED, report);
        Path policies = out == null ? null : destination.of(out);
        if (policies != null) {
            PolicyFiles.write(policies, model, solution);
        }
        if (qOut != null) {
            PairOutputs.writeQ(destination.of(qOut), model, solution, report);
        }
        if (occupancyOut != null && status == Failures.INTERRUPTED) {
            PairOutputs.skipOccupancy(report);
        } else if (occupancyOut != null) {
            PairOutputs.writeOccupancy(occupancyOut, model, solution, options(), report);
        }
        draw(model, solution, destination, report);
        SolutionReport.showPolicy(model, solution, policies, report);
        return status;
    }

    private int finishEach(Model model, List<Solution> solutions, Report report) throws IOException {
        int status = 0;
        for (Solution solution : solutions) {
            status = Math.max(
                    status,
                    statusOf(solution, "at discount " + solution.criterion().discount() + ", "));
        }
        if (out != null) {
            Path policies = destination(status == Failures.INTERRUPTED, report).of(out);
            PolicyFiles.writeByDiscount(policies, model, solutions);
            report.footer("The policies are in " + policies + ".");
        }
        SolutionTable.describe(modelName, model, solutions, solver.explain, report);
        return status;
    }

    /** An interrupted solve must not replace, or pass for, a finished one. */
    final Destination destination(boolean unfinished, Report report) {
        if (!unfinished) {
            return output -> output;
        }
        List<String> written = new ArrayList<>();
        report.field("interruptedFiles", written);
        return output -> {
            Path apart = OutputFiles.forInterrupted(output);
            written.add(apart.toString());
            if (!apart.equals(output)) {
                warn("the unfinished result goes to " + apart + ", and " + output + " is left alone");
            }
            return apart;
        };
    }

    final int statusOf(Solution solution, String which) {
        if (solution.converged()) {
            return 0;
        }
        warn(which + SolutionReport.whyNotProven(solution));
        return solution.status() == Status.INTERRUPTED ? Failures.INTERRUPTED : Failures.NOT_PROVEN;
    }

    final SolveOptions options() {
        boolean needsEveryStep = writesTables() || !reported.isEmpty() || exchange.wantsArrays();
        return solver.appliedTo(optionsWithin(null)).withFirstStepOnly(solver.firstStepOnly || !needsEveryStep);
    }
}
