package org.bellvec.cli.learn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.bellvec.cli.BellvecCommand;
import org.bellvec.cli.Failures;
import org.bellvec.cli.LiveWorld;
import org.bellvec.cli.agent.OwnAgents;
import org.bellvec.cli.arguments.ClusterArguments;
import org.bellvec.cli.arguments.Invocation;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.cli.arguments.ParameterSweep;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.cluster.Cluster;
import org.bellvec.cluster.Recipe;
import org.bellvec.common.Parameters;
import org.bellvec.io.StudyFolder;
import org.bellvec.learning.SimulatorRun;
import org.bellvec.learning.Task;
import org.bellvec.model.Environment;
import org.bellvec.model.Model;
import org.bellvec.study.SeedRange;
import org.bellvec.study.Study;
import org.bellvec.study.StudyResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "compare",
        description =
                "Run agents on models over many seeds, and write tables, plots and a report. Run it again to resume or extend it. @FILE reads arguments from a file.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "",
            "Examples:",
            "  bellvec compare riverswim --agent ucbvi --agent psrl --horizon 20 --episodes 20000 --seeds 20 --out study",
            "  bellvec compare lock:length=4/8/12 --agent ucbvi:scale=1/3 --horizon 12 --episodes 5000 --seeds 10 --out locks",
            "  bellvec compare riverswim --agent ucbvi:scale=0.5/1/2 --agent psrl --horizon 10/20/40 --episodes 2000 \\",
            "      --tuning-seeds 1-5 --seeds 101-120 --figures pdf --label ucbvi=UCB-VI --out paper"
        })
public final class CompareCommand extends BellvecCommand {
    private static final String EACH_SEED = "seed=each";
    private static final int FAILURES_SHOWN = 10;

    @picocli.CommandLine.Parameters(
            arity = "1..*",
            paramLabel = "MODEL",
            description = "Files or built-ins. key=a/b/c sweeps a key, and seed=each draws a model for each seed.")
    List<String> models = new ArrayList<>();

    @Mixin
    ModelArguments modelArguments = new ModelArguments();

    @Mixin
    LearningArguments learning = new LearningArguments();

    @Mixin
    FigureArguments figures = new FigureArguments();

    @Mixin
    ClusterArguments cluster = new ClusterArguments();

    @Option(
            names = "--agent",
            order = 0,
            paramLabel = "AGENT",
            description =
                    "NAME or NAME:key=value,..., where key=a/b/c sweeps a key. NAME can be your own FILE.java. Repeat it.")
    List<String> agents = new ArrayList<>();

    @Option(
            names = "--method",
            order = 9,
            paramLabel = "M",
            description = "In place of --agent: a planner, such as gauss-seidel or auto:tolerance=1e-3. Repeat it.")
    List<String> methods = new ArrayList<>();

    @Option(
            names = "--seeds",
            order = 19,
            paramLabel = "SEEDS",
            converter = Seeds.class,
            description = "N for the seeds 1 to N, or a range such as 101-120. Default: 10.")
    SeedRange seeds = new SeedRange(1, 10);

    @Option(
            names = "--tuning-seeds",
            order = 20,
            paramLabel = "SEEDS",
            converter = Seeds.class,
            description =
                    "Choose each swept agent's best setting on these seeds, and report that one alone on --seeds.")
    @Nullable
    SeedRange tuningSeeds;

    @Option(names = "--out", order = 30, required = true, paramLabel = "DIR", description = "The study's folder.")
    Path out = Path.of("");

    private final OwnAgents own = new OwnAgents(this, modelArguments);

    /** One model under each name, to be checked for labels that look alike. */
    private final Map<String, Model> loaded = new LinkedHashMap<>();

    static final class Seeds implements ITypeConverter<SeedRange> {
        @Override
        public SeedRange convert(String text) {
            try {
                return SeedRange.parse(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    @Override
    public int run(Report report, Progress progress) throws IOException {
        figures.check();
        Study study = study(progress);
        StudyResult result;
        try (StudyFolder folder = StudyFolder.open(out)) {
            result = cluster.isWanted() ? runOnCluster(study, folder) : study.run(own.guard(folder));
            progress.close();
            folder.damaged().stream()
                    .limit(FAILURES_SHOWN)
                    .forEach(file -> warn(file + ": this saved run was damaged, and was not used"));
            report.field("damaged", folder.damaged().size());
            folder.writeTables(result);
            reports(result)
                    .write(
                            out,
                            figures,
                            spec.root().commandLine().getParseResult().expandedArgs(),
                            this::warn);
        }
        describe(result, report);
        result.failures().stream().limit(FAILURES_SHOWN).forEach(failure -> warn("failed: " + failure));
        return result.failures().isEmpty() ? 0 : Failures.FAILED;
    }

    private StudyResult runOnCluster(Study study, StudyFolder folder) throws IOException {
        Invocation invocation = Invocation.of(spec);
        try (Cluster connected = cluster.connect()) {
            Recipe<Study> recipe = () -> invocation
                    .parse(new CompareCommand(), command -> command.modelArguments)
                    .study(new Progress());
            return study.run(own.guard(folder), connected.executor(recipe));
        }
    }

    private Study study(Progress progress) throws IOException {
        if (isControl()) {
            ControlLearning.refuseOtherOptions(this);
        }
        return (isControl()
                        ? repeated(ControlLearning.study(models, agents, learning, exchange, own))
                        : withModels(repeated(withAgents()), progress))
                .withThreads(machine.threads)
                .withMemoryLimit(modelArguments.memoryLimitBytes())
                .withKernels(machine.kernels)
                .withProgress(progress);
    }

    /** Adds the horizons and seeds. */
    private Study repeated(Study once) {
        Study study = learning.horizons.length > 1 ? once.withHorizons(learning.horizons) : once;
        return (tuningSeeds == null ? study : study.withTuningSeeds(tuningSeeds)).withSeeds(seeds);
    }

    private long[] allSeeds() {
        return LongStream.concat(seeds.stream(), Stream.ofNullable(tuningSeeds).flatMapToLong(SeedRange::stream))
                .toArray();
    }

    private boolean isControl() {
        return models.stream().anyMatch(name -> ControlLearning.isTask(name, exchange));
    }

    private Study withAgents() throws IOException {
        if (agents.isEmpty() == methods.isEmpty()) {
            throw new IllegalArgumentException("give --agent, or --method to compare planners, and not both");
        }
        Study study;
        if (agents.isEmpty()) {
            if (learning.episodes != null || learning.samples != null) {
                throw new IllegalArgumentException("planners take neither --episodes nor --samples");
            }
            study = Study.planning(learning.criterion());
        } else if (!own.has(agents.getFirst())
                && SimulatorRun.methods()
                        .contains(Parameters.parse(agents.getFirst()).name())) {
            learning.check(agents.getFirst(), true);
            study = Study.simulating(
                    learning.criterion(),
                    learning.samples().orElseThrow(() -> new IllegalArgumentException("give --samples N")));
        } else {
            learning.check(agents.getFirst(), false);
            long episodes = learning.episodes();
            study = Study.exploring(learning.criterion(), episodes).withRegret(learning.regret());
        }
        for (String description : agents.isEmpty() ? methods : agents) {
            study = own.addTo(study, description);
        }
        return study;
    }

    private Study withModels(Study bare, Progress progress) throws IOException {
        modelArguments.maximize.refuseWith(learning.minimize);
        Study study = bare;
        Map<Environment, Task> inputs = new HashMap<>();
        for (String argument : models) {
            LiveWorld live = exchange.worlds.get(argument);
            if (live != null) {
                study = LiveLearning.addTo(study, argument, live, this);
                continue;
            }
            List<String> names = modelArguments.isBuiltIn(argument)
                    ? Parameters.parse(argument).sweep().stream()
                            .map(Parameters::toString)
                            .toList()
                    : modelArguments.sweep(argument).map(ParameterSweep::models).orElse(List.of(argument));
            for (String name : names) {
                boolean bySeed = modelArguments.isBuiltIn(name) && name.contains(EACH_SEED);
                Map<Long, Model> instances = new HashMap<>();
                for (long seed : bySeed ? allSeeds() : new long[] {0}) {
                    Model model = learning.prepare(
                            name,
                            modelArguments.load(bySeed ? name.replace(EACH_SEED, "seed=" + seed) : name, progress));
                    instances.put(seed, model);
                    loaded.putIfAbsent(name, model);
                    if (learning.inputs().findAny().isPresent()) {
                        inputs.put(model, learning.task(model, modelArguments, progress));
                    }
                }
                study = study.withModelBySeed(name, seed -> Objects.requireNonNull(instances.get(bySeed ? seed : 0)));
            }
        }
        return study.withInputs(task -> withInputsOf(inputs.getOrDefault(task.environment(), task), task));
    }

    /** The task keeps its own horizon. */
    private static Task withInputsOf(Task given, Task task) {
        return given.features().map(task::withFeatures).orElse(task).withCandidates(given.candidates());
    }

    private String summary() {
        String runs = Words.count(seeds.count(), "seed") + (seeds.first() == 1 ? "" : " (" + seeds + ")") + ", ";
        String horizons = "horizons "
                + IntStream.of(learning.horizons).mapToObj(Integer::toString).collect(Collectors.joining("/"));
        boolean swept = learning.horizons.length > 1;
        if (isControl()) {
            return runs + Words.count(ControlLearning.episodes(learning), "episode") + (swept ? ", " + horizons : "");
        }
        String budget = !methods.isEmpty()
                ? ""
                : learning.samples != null
                        ? Words.count(learning.samples, "sample") + ", "
                        : Words.count(learning.episodes(), "episode") + ", ";
        String criterion = learning.criterion().toString();
        return runs + budget + (swept ? criterion.replaceFirst("horizon \\d+", horizons) : criterion);
    }

    private StudyReports reports(StudyResult result) {
        return new StudyReports(
                result, summary(), Optional.ofNullable(tuningSeeds).map(tuning -> TuningText.protocol(tuning, seeds)));
    }

    private void describe(StudyResult result, Report report) {
        StudyReports reports = reports(result);
        int finished = reports.finishedRuns();
        report.field("out", out.toString())
                .field("runs", finished)
                .field("reused", result.reused())
                .field("failures", result.failures())
                .field("reportingSeeds", seeds.toString())
                .field("tuningSeeds", tuningSeeds == null ? null : tuningSeeds.toString())
                .line("Study", summary())
                .line(
                        "Runs",
                        finished + " finished, of which " + result.reused() + " were saved already; "
                                + result.failures().size() + " failed");
        ModelReport.describeLookalikes(loaded, report);
        modelArguments.unusedColumns.describe(report);
        reports.describe(report);
        report.footer("The plots, the tests and each agent's advantages are in " + out.resolve("report.html") + ".");
    }
}
