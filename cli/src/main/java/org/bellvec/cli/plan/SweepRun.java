package org.bellvec.cli.plan;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.bellvec.cli.Failures;
import org.bellvec.cli.ResultArrays;
import org.bellvec.cli.arguments.ParameterSweep;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.io.InvalidFileException;
import org.bellvec.io.registry.Formats;
import org.bellvec.model.Model;
import org.bellvec.planning.InfeasibleBudgetException;
import org.bellvec.planning.Solution;
import org.jspecify.annotations.Nullable;

/** A {@code solve} or {@code evaluate} of each model of a sweep in turn, each starting from the values of the last. */
final class SweepRun {
    private final PlanCommand command;
    private final ParameterSweep sweep;
    private final Progress progress;
    private final SweepTable table;
    private final SweepPolicies policies = new SweepPolicies();
    private @Nullable CarriedValues last;

    SweepRun(PlanCommand command, ParameterSweep sweep, Progress progress) {
        this.command = command;
        this.sweep = sweep;
        this.progress = progress;
        table = new SweepTable(command, sweep);
    }

    int run(Report report) throws IOException {
        check();
        try (policies) {
            int status = solveAll();
            int left = sweep.points().size() - table.size();
            if (left > 0) {
                command.warn("the sweep stopped with " + Words.count(left, "model") + " left to solve");
            }
            table.describe(report);
            if (command.out != null && !policies.isEmpty()) {
                Path file = command.destination(left > 0 || status == Failures.INTERRUPTED, report)
                        .of(command.out);
                policies.write(file, sweep.keys());
                report.footer("The policies are in " + file + ".");
            }
            return status;
        }
    }

    private void check() throws IOException {
        if (command.out != null) {
            Formats.requireTableName(command.out);
        }
        for (ParameterSweep.Point point : sweep.points()) {
            stopIfInterrupted();
            try {
                command.modelArguments.checkParameters(point.model());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(where(point) + e.getMessage(), e);
            }
        }
    }

    /** Once there are results, a failure ends the sweep and keeps them. */
    private int solveAll() throws IOException {
        int status = 0;
        for (ParameterSweep.Point point : sweep.points()) {
            command.where = where(point);
            try {
                stopIfInterrupted();
                status = Math.max(status, solve(point));
            } catch (InfeasibleBudgetException e) {
                command.warn(String.valueOf(e.getMessage()));
                table.addInfeasible(point);
                command.exchange.keep(ResultArrays::addPart);
                status = Math.max(status, Failures.BAD_INPUT);
            } catch (IllegalArgumentException | MemoryLimitException | InvalidFileException e) {
                if (table.size() == 0) {
                    throw new IllegalArgumentException(where(point) + e.getMessage(), e);
                }
                command.warn(String.valueOf(e.getMessage()));
                return Failures.BAD_INPUT;
            } catch (CancellationException | ClosedByInterruptException e) {
                if (table.size() == 0) {
                    throw e;
                }
                return Failures.INTERRUPTED;
            } finally {
                command.where = "";
                command.forget();
            }
        }
        return status;
    }

    private int solve(ParameterSweep.Point point) throws IOException {
        long loadStart = System.nanoTime();
        try (Model model = command.modelArguments.load(point.model(), progress)) {
            double[] initial = last == null ? command.givenWarmStart(model) : last.onto(model.stateLabels());
            Report one = SweepTable.newReport(point);
            PlanCommand.Solved solved = command.solve(point.model(), model, initial, loadStart, progress, one);
            Solution solution = solved.solutions().getFirst();
            last = CarriedValues.of(model.stateLabels(), solution);
            if (command.out != null) {
                policies.add(point, model, solution);
            }
            command.exchange.keep(arrays -> arrays.addPart().addSolution(model, solution));
            table.add(point, model, solution, one);
            return Math.max(solved.status(), command.status(solution));
        }
    }

    private static String where(ParameterSweep.Point point) {
        return "at " + point.name() + ", ";
    }

    private static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
