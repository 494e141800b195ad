package org.bellvec.cli.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.bellvec.cli.arguments.CriterionArguments;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.io.SimulationFiles;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Simulation;
import org.bellvec.planning.SimulationOptions;
import org.bellvec.planning.recipe.Support;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = {
            "Play a policy many times, and show how its returns are spread.",
            "With --total or --average, --horizon H says where episodes are cut. In continuous time, --duration T does."
        },
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Example:",
            "  bellvec simulate examples/kiln.csv --policy policy.csv --horizon 52 --episodes 100000"
        })
public final class SimulateCommand extends CriterionCommand {
    private static final int DEFAULT_PATHS = 10;

    @Option(
            names = "--policy",
            order = 0,
            required = true,
            paramLabel = "FILE",
            description = "A state,action file, with optional step and probability columns.")
    Path policyFile = Path.of("");

    @Mixin
    PartialPolicy partial = new PartialPolicy();

    @Option(
            names = "--duration",
            order = 2,
            paramLabel = "T",
            description = "For a model of rates: play each episode for this much time. Alone, it adds up the rewards.")
    @Nullable
    Double duration;

    @Option(
            names = "--terminal-values",
            order = 10,
            paramLabel = "FILE",
            description = "A state,value file of what is paid after the horizon.")
    @Nullable
    Path terminalValues;

    @Option(
            names = "--episodes",
            order = 20,
            paramLabel = "N",
            description = "How many episodes to play. Default: 10000.")
    int episodes = 10_000;

    @Option(names = "--seed", order = 21, paramLabel = "N", description = "Default: 1.")
    long seed = 1;

    @Option(names = "--bins", order = 22, paramLabel = "N", description = "The bins of the histogram. Default: 10.")
    int bins = 10;

    @Option(names = "--histogram-out", order = 30, paramLabel = "FILE", description = "Write the histogram as CSV.")
    @Nullable
    Path histogramOut;

    @Option(
            names = {"--paths-out", "--out"},
            order = 31,
            paramLabel = "FILE",
            description = "Write every step or event of the first episodes as CSV.")
    @Nullable
    Path pathsOut;

    @Option(
            names = "--paths",
            order = 32,
            paramLabel = "N",
            description = "How many episodes --paths-out writes. Default: 10.")
    @Nullable
    Integer paths;

    @Override
    public int run(Report report, Progress progress) throws IOException {
        boolean hasHorizon = criterionArguments.horizon != null;
        boolean asksForTotal = criterionArguments.total || !criterionArguments.until.isEmpty();
        SimulationOptions options = takeCut(SimulationOptions.of(episodes)
                .withSeed(seed)
                .withThreads(machine.threads)
                .withProgress(progress));
        check();
        criterionArguments.prepare(modelArguments);
        modelArguments.hasTerminalValues = terminalValues != null;
        long loadStart = System.nanoTime();
        try (Model model = modelArguments.load(modelName, progress)) {
            requireKindOfTime(model, hasHorizon);
            criterionArguments.requireUnitOfAverage(modelName, model, modelArguments);
            // Nothing is optimised, so costs need no --minimize.
            criterionArguments.minimize |= model.holdsCosts() && modelArguments.needsRewards;
            Criterion criterion =
                    criterionArguments.criteria(modelName, model, exchange).getFirst();
            if (terminalValues != null) {
                criterion = criterion.withTerminalValues(exchange.values(terminalValues, model));
            }
            Policy policy = partial.read(exchange, policyFile, model);
            double loadSeconds = secondsSince(loadStart);

            long runStart = System.nanoTime();
            Simulation simulation = Simulation.run(model, criterion, policy, options);
            double runSeconds = secondsSince(runStart);
            progress.close();

            exchange.keep(arrays -> arrays.named.put("returns", simulation.returns()));
            ModelReport.describe(modelName, model, criterionArguments, report);
            ModelReport.remarkOnStart(model.start(), model.stateLabels(), report);
            modelArguments.unusedColumns.describe(report);
            SimulationReport.describe(simulation, criterion, seed, bins, report);
            partial.describe(report);
            if (BesideOptimum.isWanted(model, policyFile)) {
                boolean endless = criterion.horizon().isEmpty()
                        && criterion.discount() == 1
                        && !criterion.isAverage()
                        && criterionArguments.discountRate == null;
                BesideOptimum.simulate(
                        model,
                        criterion,
                        optionsWithin(null),
                        options,
                        endless && simulation.cutEpisodes() > 0,
                        report);
            }
            if (asksForTotal) {
                SimulationReport.remarkOnCuts(simulation, report);
            }
            report.field("loadSeconds", loadSeconds)
                    .field("runSeconds", runSeconds)
                    .line("Time", Words.seconds(loadSeconds) + " to load, " + Words.seconds(runSeconds) + " to run");
            write(model, simulation, report);
            return 0;
        }
    }

    private void requireKindOfTime(Model model, boolean hasHorizon) {
        if (model.uniformRate().isPresent() && hasHorizon) {
            throw new IllegalArgumentException(
                    modelName + " is in continuous time, so it has no steps for --horizon. Give --duration T");
        }
        if (model.uniformRate().isEmpty() && duration != null) {
            throw new IllegalArgumentException(
                    "--duration is for a model of rates, and " + modelName + " has steps. Give --horizon H");
        }
    }

    /** Where the criterion has no horizon of its own, --horizon or --duration says when to stop. */
    private SimulationOptions takeCut(SimulationOptions options) throws IOException {
        CriterionArguments given = criterionArguments;
        given.takeDefaults(modelArguments.discount(modelName));
        if (given.within != null) {
            throw new IllegalArgumentException("simulate takes --duration T in place of --within T");
        }
        Integer horizon = given.horizon;
        if (duration != null) {
            if (horizon != null) {
                throw new IllegalArgumentException(
                        "give --horizon for a model of steps or --duration for one of rates, not both");
            }
            given.total |=
                    !given.average && given.reach.isEmpty() && given.discountRate == null && given.discounts.isEmpty();
            return options.withDuration(duration);
        }
        if (horizon == null && given.discounts.isEmpty() && given.discountRate == null) {
            throw new IllegalArgumentException(
                    "simulate needs --horizon H, the most steps of an episode, or --discount G. In continuous time it needs --duration T or --discount-rate R");
        }
        if (horizon == null || !(given.total || given.average || !given.until.isEmpty())) {
            return options;
        }
        given.horizon = null;
        return options.withCut(horizon);
    }

    private void check() throws IOException {
        criterionArguments.check();
        criterionArguments.requireOneDiscount("simulate");
        criterionArguments.requireSupported(
                Support.SIMULATION,
                "simulate",
                ": it draws from the model's own probabilities. evaluate " + criterionArguments.natureOption()
                        + " gives a policy's value where nature picks them");
        if (paths != null && (pathsOut == null || paths < 1)) {
            throw new IllegalArgumentException("--paths takes 1 or more episodes, and needs --paths-out FILE");
        }
        if (bins < 1 || bins > 1000) {
            throw new IllegalArgumentException("--bins takes from 1 to 1000, not " + bins);
        }
        modelArguments.files(modelName).reads(policyFile, terminalValues).writesTables(pathsOut, histogramOut);
    }

    private void write(Model model, Simulation simulation, Report report) throws IOException {
        if (histogramOut != null) {
            SimulationFiles.writeHistogram(histogramOut, simulation, bins);
            report.line("Histogram", "in " + histogramOut);
        }
        if (pathsOut != null) {
            int count = Math.min(episodes, Objects.requireNonNullElse(paths, DEFAULT_PATHS));
            SimulationFiles.writePaths(pathsOut, model, simulation, count);
            report.line("Paths", Words.count(count, "episode") + " in " + pathsOut);
        }
    }
}
