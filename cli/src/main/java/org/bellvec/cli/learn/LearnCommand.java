package org.bellvec.cli.learn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.bellvec.catalog.ControlTasks;
import org.bellvec.cli.BellvecCommand;
import org.bellvec.cli.Failures;
import org.bellvec.cli.LiveWorld;
import org.bellvec.cli.agent.OwnAgents;
import org.bellvec.cli.arguments.AgentFile;
import org.bellvec.cli.arguments.CriterionArguments;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.cli.arguments.OutputFiles;
import org.bellvec.cli.plot.Plot;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.io.CurveFiles;
import org.bellvec.learning.Agents;
import org.bellvec.learning.Curve;
import org.bellvec.learning.RunOptions;
import org.bellvec.learning.RunResult;
import org.bellvec.learning.SimulatorRun;
import org.bellvec.learning.Task;
import org.bellvec.model.ControlTask;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.AtomicFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "learn",
        description =
                "Run a learning agent on a model, and measure its regret; or on a control task, and measure its return.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  bellvec learn riverswim --agent ucbvi --horizon 20 --episodes 10000",
            "  bellvec learn mountain-car --agent rlsvi --plot",
            "  bellvec learn riverswim --agent q-learning --discount 0.95 --samples 10000"
        })
public final class LearnCommand extends BellvecCommand {
    @Parameters(paramLabel = "MODEL", description = ModelArguments.DESCRIPTION)
    String modelName = "";

    @Mixin
    ModelArguments modelArguments = new ModelArguments();

    @Mixin
    LearningArguments learning = new LearningArguments();

    @Option(
            names = "--agent",
            order = 0,
            paramLabel = "AGENT",
            description =
                    "NAME or NAME:key=value,... 'bellvec info' lists them, and NAME can be your own FILE.java. Default on a control task: rlsvi.")
    String agent = "";

    @Option(names = "--seed", order = 20, paramLabel = "N", description = "The seed of all random draws. Default: 1.")
    long seed = 1;

    @Option(
            names = "--final-policy",
            order = 22,
            paramLabel = "P",
            description = "last (default), or drawn: that of a uniformly drawn episode.")
    RunOptions.@Nullable FinalPolicy returned;

    @Option(names = "--out", order = 30, paramLabel = "FILE", description = "Write the curve as CSV.")
    @Nullable
    Path out;

    @Option(
            names = "--plot",
            order = 31,
            paramLabel = "FILE",
            arity = "0..1",
            fallbackValue = "",
            description = "Draw the curve as a PNG. Default name: that of --out, or curve.png.")
    @Nullable
    String plot;

    @Option(
            names = "--policy-out",
            order = 32,
            paramLabel = "FILE",
            description = "Write the learned policy, which 'evaluate' reads.")
    @Nullable
    Path policyOut;

    @Override
    public int run(Report report, Progress progress) throws IOException {
        LiveWorld world = exchange.worlds.get(modelName);
        OwnAgents own = new OwnAgents(this, modelArguments);
        if (world != null ? world.isControlTask() : ControlLearning.isTask(modelName)) {
            ControlLearning.refuseOtherOptions(this);
            agent = agent.isEmpty() ? ControlLearning.AGENTS.getFirst() : agent;
            ControlTask task = world != null ? world.controlTask() : ControlTasks.create(modelName);
            ChosenAgent chosen = new ChosenAgent(agent, own.find(agent, true));
            return withoutModel(
                    options -> ControlLearning.learn(modelName, task, chosen, learning, options, report),
                    report,
                    progress);
        }
        if (agent.isEmpty()) {
            throw new IllegalArgumentException("give --agent AGENT. 'bellvec info' lists them");
        }
        ChosenAgent chosen = new ChosenAgent(agent, own.find(agent, false));
        if (world != null) {
            return withoutModel(
                    options -> LiveLearning.learn(this, chosen, world.numbered(), options, report), report, progress);
        }
        boolean fromSimulator = !own.has(agent)
                && SimulatorRun.methods()
                        .contains(org.bellvec.common.Parameters.parse(agent).name());
        learning.check(agent, fromSimulator);
        if (fromSimulator && returned != null) {
            throw new IllegalArgumentException(
                    "--final-policy is for agents that explore, and " + agent + " uses a simulator");
        }
        modelArguments.maximize.refuseWith(learning.minimize);
        modelArguments
                .files(modelName)
                .reads(learning.inputs().toArray())
                .reads(agentFile())
                .writesTables(out)
                .writesPolicy(policyOut)
                .writes(plotFile());
        RunOptions options = learning.options()
                .withSeed(seed)
                .withThreads(machine.threads)
                .withMemoryLimit(modelArguments.memoryLimitBytes())
                .withKernels(machine.kernels)
                .withProgress(progress)
                .withFinalPolicy(returned == null ? RunOptions.FinalPolicy.LAST : returned);
        try (Model loaded = modelArguments.load(modelName, progress)) {
            Model model = learning.prepare(modelName, loaded);
            ModelReport.describe(modelName, model, new CriterionArguments(), report);
            ModelReport.remarkOnStart(model.start(), model.stateLabels(), report);
            modelArguments.unusedColumns.describe(report);
            report.field("agent", agent).field("seed", seed).line("Agent", agent + ", seed " + seed);
            long started = System.nanoTime();
            Learned learned =
                    fromSimulator ? sample(model, options, report) : explore(chosen, model, options, report, progress);
            double seconds = secondsSince(started);
            progress.close();
            learned.describe(returned == RunOptions.FinalPolicy.DRAWN ? "Drawn policy" : "Final policy", report);
            machine.describe(report);
            exchange.keep(arrays -> learned.addTo(arrays, model));
            int status = finish(learned.curve(), seconds, report);
            if (status == 0 && policyOut != null) {
                learned.writePolicy(policyOut, model);
            }
            return status;
        }
    }

    private @Nullable String agentFile() {
        return AgentFile.isNamedBy(agent) ? AgentFile.fileOf(agent) : null;
    }

    private int withoutModel(Function<RunOptions, Curve> run, Report report, Progress progress) throws IOException {
        new OutputFiles().reads(agentFile()).writesTables(out).writes(plotFile());
        RunOptions options = RunOptions.defaults()
                .withSeed(seed)
                .withKernels(machine.kernels)
                .withProgress(progress);
        long started = System.nanoTime();
        Curve curve = run.apply(options);
        progress.close();
        machine.describe(report);
        return finish(curve, secondsSince(started), report);
    }

    private Learned explore(ChosenAgent chosen, Model model, RunOptions options, Report report, Progress progress)
            throws IOException {
        Task task = learning.task(model, modelArguments, progress).withOptions(options);
        Optional<String> knowledge = chosen.own().isPresent()
                ? Optional.empty()
                : Agents.provider(agent).knowledgeOf(task);
        if (knowledge.isEmpty()
                && agentFile() == null
                && learning.inputs().findAny().isPresent()) {
            throw new IllegalArgumentException(agent + " takes neither --features nor --candidate");
        }
        report.field("knowledge", knowledge.orElse(null));
        knowledge.ifPresent(given -> report.line("Given", given));
        RunResult result = chosen.run(task);
        OptionalDouble regret = result.regret();
        report.field("episodes", result.episodes())
                .field("regret", regret.isPresent() ? regret.getAsDouble() : null)
                .field("regretMeasure", Words.of(learning.regret()))
                .field("totalReward", result.totalReward())
                .line("Episodes", Words.count(result.episodes(), "episode") + ", " + task.criterion());
        String measure = learning.regret() == RunOptions.Regret.GAPS ? " (sum of gaps)" : " (exact)";
        regret.ifPresentOrElse(
                lost -> report.line("Regret", Words.brief(lost) + measure),
                () -> report.line(
                        learning.minimize ? "Total cost" : "Total reward", Words.brief(result.totalReward())));
        Double bound = result.diagnostics().get("regretBound");
        if (bound != null && regret.isPresent() && result.episodes() == task.episodes()) {
            double largest = task.largestRegret().orElseThrow();
            report.field("largestRegret", largest);
            if (bound > largest) {
                report.line("Caution", "the regret bound is " + StudyText.vacuous(largest));
            }
        }
        return Learned.of(result);
    }

    private Learned sample(Model model, RunOptions options, Report report) {
        Criterion criterion = learning.criterion();
        RunOptions measured = options.withSimulatorCurve(out != null || plot != null);
        SimulatorRun run = learning.samples == null
                ? SimulatorRun.of(agent, model, criterion, measured)
                : SimulatorRun.of(agent, model, criterion, learning.samples, measured);
        double estimated = model.start().mean(state -> run.estimate().value(0, state));
        report.field("episodes", null)
                .field("regret", null)
                .field("samples", run.estimate().samples())
                .field("suboptimality", run.suboptimality())
                .field("estimatedValue", estimated)
                .line("Samples", Words.count(run.estimate().samples(), "sample") + " of each choice, " + criterion)
                .line("Estimate", Words.value(estimated))
                .line("Suboptimality", Words.brief(run.suboptimality()));
        return Learned.of(run);
    }

    private int finish(Curve curve, double seconds, Report report) throws IOException {
        exchange.keep(arrays -> arrays.addCurve(curve));
        report.field("runSeconds", seconds).line("Time", Words.seconds(seconds));
        if (Thread.currentThread().isInterrupted()) {
            warn("interrupted. The figures cover the run so far, and no file was written");
            return Failures.INTERRUPTED;
        }
        if (out != null) {
            CurveFiles.write(out, curve);
        }
        Path picture = plotFile();
        if (picture != null) {
            String figure = curve.names().getFirst();
            Plot chart = new Plot(
                    modelName,
                    curve.axis(),
                    figure,
                    curve.axis().equals("samples") && curve.counts().length > 1,
                    false);
            chart.line(agent, 0, false, Plot.reals(curve.counts()), curve.series(figure));
            AtomicFile.write(picture, stream -> stream.write(chart.png()));
        }
        return 0;
    }

    private @Nullable Path plotFile() {
        if (plot == null || !plot.isEmpty()) {
            return plot == null ? null : Path.of(plot);
        }
        return Path.of(out == null ? "curve.png" : out.toString().replaceFirst("(?i)\\.csv(\\.gz)?$", "") + ".png");
    }
}
