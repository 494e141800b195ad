package org.bellvec.cli.fit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.bellvec.cli.BellvecCommand;
import org.bellvec.cli.arguments.OutputFiles;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.io.FitFiles;
import org.bellvec.io.LogFile;
import org.bellvec.io.LogOptions;
import org.bellvec.io.ModelFiles;
import org.bellvec.linear.FeatureMap;
import org.bellvec.linear.FeatureMaps;
import org.bellvec.linear.PessimisticLsvi;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Policy;
import org.bellvec.offline.Coverage;
import org.bellvec.offline.FitOptions;
import org.bellvec.offline.LoggedEpisodes;
import org.bellvec.offline.NumericLog;
import org.bellvec.offline.OffPolicyEvaluation;
import org.bellvec.offline.PessimisticValueIteration;
import org.bellvec.offline.TransitionLog;
import org.bellvec.planning.Criterion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fit",
        description = "Find a cautious policy from logged transitions, or estimate the value of a given one.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  bellvec fit examples/machine-log.csv --discount 0.8 --reward-range=-5,0 --out policy.csv",
            "  bellvec fit examples/machine-log.csv --horizon 10 --policy examples/machine-policy.csv"
        })
public final class FitCommand extends BellvecCommand {
    @Parameters(
            paramLabel = "LOG",
            description =
                    "A table of state,action,reward,next_state, with optional done, episode, step and probability. Without next_state, that is the state of the episode's next row.")
    Path file = Path.of("");

    @Mixin
    LogArguments arguments = new LogArguments();

    @Option(names = "--policy", order = 10, paramLabel = "FILE", description = "Evaluate this policy, and find none.")
    @Nullable
    Path policy;

    @Option(
            names = "--features",
            order = 11,
            paramLabel = "MAP",
            description =
                    "States are the numbers in columns X and next_X. MAP is tiles, fourier, radial or random-fourier, with optional :key=value,...")
    @Nullable
    String features;

    @Option(
            names = "--out",
            order = 30,
            paramLabel = "FILE",
            description = "Write the policy as CSV, or as a compact NAME.policy.")
    @Nullable
    Path out;

    @Option(
            names = "--model-out",
            order = 31,
            paramLabel = "FILE",
            description = "Write the estimated model, in any format of 'convert'.")
    @Nullable
    Path modelOut;

    @Option(
            names = "--coverage-out",
            order = 32,
            paramLabel = "FILE",
            description = "Write each pair's count and share of the occupancy as CSV.")
    @Nullable
    Path coverageOut;

    @Option(
            names = "--plot",
            order = 33,
            paramLabel = "FILE",
            description = "Draw each state's value and bound as a PNG.")
    @Nullable
    Path plot;

    @Override
    public int run(Report report, Progress progress) throws IOException {
        Criterion criterion = arguments.criterion();
        FitOptions options = arguments.fitting().withThreads(machine.threads).withKernels(machine.kernels);
        LogOptions reading = arguments.reading().withThreads(machine.threads).withProgress(progress.orCancel());
        if (policy != null && (out != null || plot != null)) {
            throw new IllegalArgumentException(
                    "--policy evaluates a policy, and --out and --plot are for one that is found");
        }
        if (features != null
                && Stream.of(policy, modelOut, coverageOut, plot, arguments.startDistribution)
                        .anyMatch(path -> path != null)) {
            throw new IllegalArgumentException(
                    "--policy, --model-out, --coverage-out, --plot and --start-distribution are for states that are labels, without --features");
        }
        if (features != null && OutputFiles.standsAlone(out)) {
            throw new IllegalArgumentException("a .policy file lists states, so with --features end --out in .csv");
        }
        new OutputFiles()
                .reads(file, policy, arguments.startDistribution)
                .writesPolicy(out)
                .writesTables(coverageOut)
                .writes(modelOut, plot);
        FitReport told = new FitReport(report, criterion, options);
        long started = System.nanoTime();
        if (features == null) {
            LogFile read = arguments.read(file, reading);
            report.field("loadSeconds", secondsSince(started));
            fitLabelled(read, criterion, options, told);
        } else {
            NumericLog log = arguments.started(LogFile.readNumeric(file, reading.withUntil(arguments.until)));
            report.field("loadSeconds", secondsSince(started));
            arguments.requireFits(file, log.holdsCosts());
            FeatureMap<double[]> map = FeatureMaps.create(features, log.lowest(), log.highest());
            PessimisticLsvi fit = PessimisticLsvi.fit(log, map, criterion, options);
            told.ofNumeric(file, log, map, fit);
            if (out != null) {
                FitFiles.writePolicy(out, log, fit.policy());
            }
        }
        arguments.unusedColumns.describe(report);
        double seconds = secondsSince(started);
        report.field("runSeconds", seconds).line("Time", Words.seconds(seconds));
        return 0;
    }

    private void fitLabelled(LogFile read, Criterion criterion, FitOptions options, FitReport told) throws IOException {
        TransitionLog log = arguments.started(read.log());
        arguments.requireFits(file, log.holdsCosts());
        told.ofLog(file, log, arguments.givesStart());
        told.ofReading(read.notes());
        Coverage coverage = policy == null
                ? improve(log, criterion, options, told)
                : evaluate(read, log, read.readPolicy(policy), criterion, options, told);
        if (coverageOut != null) {
            FitFiles.writeCoverage(coverageOut, log, coverage);
        }
        if (modelOut != null) {
            try (Model model = log.model()) {
                ModelFiles.write(modelOut, model, ModelOptions.defaults().withThreads(machine.threads))
                        .forEach(note -> warn(modelOut + ": " + note));
            }
        }
    }

    private Coverage improve(TransitionLog log, Criterion criterion, FitOptions options, FitReport told)
            throws IOException {
        PessimisticValueIteration fit = PessimisticValueIteration.fit(log, criterion, options);
        told.ofFit(log, fit);
        if (exchange.wantsArrays()) {
            try (Model model = log.model()) {
                exchange.keep(arrays -> arrays.addSolution(model, fit.estimate()));
            }
        }
        if (out != null) {
            FitFiles.writePolicy(out, log, fit);
        }
        if (plot != null) {
            told.plot(plot, file, fit);
        }
        return fit.coverage();
    }

    private Coverage evaluate(
            LogFile read, TransitionLog log, Policy given, Criterion criterion, FitOptions options, FitReport told) {
        // The weighted methods can measure only from where the episodes began.
        Optional<LoggedEpisodes> episodes = read.episodes().filter(_ -> !arguments.givesStart());
        OffPolicyEvaluation evaluation = episodes.map(
                        steps -> OffPolicyEvaluation.of(log, steps, criterion, given, options))
                .orElseGet(() -> OffPolicyEvaluation.of(log, criterion, given, options));
        told.ofEvaluation(log, evaluation);
        return evaluation.coverage();
    }
}
