package org.bellvec.cli.learn;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bellvec.cli.BellvecCommand;
import org.bellvec.cli.Failures;
import org.bellvec.cli.arguments.ClusterArguments;
import org.bellvec.cli.arguments.Invocation;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.cli.arguments.ParameterSweep;
import org.bellvec.cli.plot.PlotFont;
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
import org.bellvec.runtime.AtomicFile;
import org.bellvec.study.Study;
import org.bellvec.study.StudyResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
            "  bellvec compare lock:length=4/8/12 --agent ucbvi:scale=1/3 --horizon 12 --episodes 5000 --seeds 10 --out locks"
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
    ClusterArguments cluster = new ClusterArguments();

    @Option(
            names = "--agent",
            order = 0,
            paramLabel = "AGENT",
            description = "NAME or NAME:key=value,..., where key=a/b/c sweeps a key. Repeat it.")
    List<String> agents = new ArrayList<>();

    @Option(
            names = "--method",
            order = 9,
            paramLabel = "M",
            description = "In place of --agent: a planner, such as gauss-seidel or auto:tolerance=1e-3. Repeat it.")
    List<String> methods = new ArrayList<>();

    @Option(names = "--seeds", order = 20, paramLabel = "N", description = "Run with the seeds 1 to N. Default: 10.")
    int seeds = 10;

    @Option(names = "--out", order = 30, required = true, paramLabel = "DIR", description = "The study's folder.")
    Path out = Path.of("");

    /** One model under each name, to be checked for labels that look alike. */
    private final Map<String, Model> loaded = new LinkedHashMap<>();

    @Override
    public int run(Report report, Progress progress) throws IOException {
        Study study = study(progress);
        StudyResult result;
        try (StudyFolder folder = StudyFolder.open(out)) {
            result = cluster.isWanted() ? runOnCluster(study, folder) : study.run(folder);
            progress.close();
            folder.damaged().stream()
                    .limit(FAILURES_SHOWN)
                    .forEach(file -> warn(file + ": this saved run was damaged, and was not used"));
            report.field("damaged", folder.damaged().size());
            folder.writeTables(result);
            writeReport(result);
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
            return study.run(folder, connected.executor(recipe));
        }
    }

    private Study study(Progress progress) throws IOException {
        if (isControl()) {
            ControlLearning.refuseOtherOptions(this);
        }
        return (isControl() ? ControlLearning.study(models, agents, learning) : withModels(withAgents(), progress))
                .withSeeds(seeds)
                .withThreads(threads)
                .withMemoryLimit(modelArguments.memoryLimitBytes())
                .withKernels(kernels)
                .withProgress(progress);
    }

    private boolean isControl() {
        return models.stream().anyMatch(ControlLearning::isTask);
    }

    private Study withAgents() {
        if (agents.isEmpty() == methods.isEmpty()) {
            throw new IllegalArgumentException("give --agent, or --method to compare planners, and not both");
        }
        Study study;
        if (agents.isEmpty()) {
            if (learning.episodes != null || learning.samples != null) {
                throw new IllegalArgumentException("planners take neither --episodes nor --samples");
            }
            study = Study.planning(learning.criterion());
        } else if (SimulatorRun.methods()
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
            study = study.withAgent(description);
        }
        return study;
    }

    private Study withModels(Study bare, Progress progress) throws IOException {
        modelArguments.maximize.refuseWith(learning.minimize);
        Study study = bare;
        Map<Environment, Task> inputs = new HashMap<>();
        for (String argument : models) {
            List<String> names = modelArguments.isBuiltIn(argument)
                    ? Parameters.parse(argument).sweep().stream()
                            .map(Parameters::toString)
                            .toList()
                    : modelArguments.sweep(argument).map(ParameterSweep::models).orElse(List.of(argument));
            for (String name : names) {
                boolean bySeed = modelArguments.isBuiltIn(name) && name.contains(EACH_SEED);
                List<Model> instances = new ArrayList<>();
                for (int seed = 1; seed <= (bySeed ? seeds : 1); seed++) {
                    Model model = learning.prepare(
                            name,
                            modelArguments.load(bySeed ? name.replace(EACH_SEED, "seed=" + seed) : name, progress));
                    instances.add(model);
                    loaded.putIfAbsent(name, model);
                    if (learning.inputs().findAny().isPresent()) {
                        inputs.put(model, learning.task(model, modelArguments, progress));
                    }
                }
                study = study.withModelBySeed(name, seed -> instances.get(bySeed ? (int) seed - 1 : 0));
            }
        }
        return study.withInputs(task -> inputs.getOrDefault(task.environment(), task));
    }

    private String summary() {
        if (isControl()) {
            return Words.count(seeds, "seed") + ", " + Words.count(ControlLearning.episodes(learning), "episode");
        }
        String budget = !methods.isEmpty()
                ? ""
                : learning.samples != null
                        ? Words.count(learning.samples, "sample") + ", "
                        : Words.count(learning.episodes(), "episode") + ", ";
        return Words.count(seeds, "seed") + ", " + budget + learning.criterion();
    }

    private void writeReport(StudyResult result) throws IOException {
        boolean draws = PlotFont.isAvailable();
        if (!draws) {
            warn("the report has no plots: " + PlotFont.WHY_NOT);
        }
        List<StudyPlots.Picture> pictures = draws ? StudyPlots.of(result) : List.of();
        for (StudyPlots.Picture picture : pictures) {
            AtomicFile.write(out.resolve(picture.file()), stream -> stream.write(picture.png()));
        }
        String html = HtmlReport.of(
                result,
                pictures,
                summary(),
                spec.root().commandLine().getParseResult().expandedArgs());
        AtomicFile.write(out.resolve("report.html"), stream -> stream.write(html.getBytes(StandardCharsets.UTF_8)));
    }

    private void describe(StudyResult result, Report report) {
        int finished =
                result.entries().stream().mapToInt(entry -> entry.runs().size()).sum();
        report.field("out", out.toString())
                .field("runs", finished)
                .field("reused", result.reused())
                .field("failures", result.failures())
                .field(
                        "entries",
                        result.entries().stream().map(StudyText::fields).toList())
                .line("Study", summary())
                .line(
                        "Runs",
                        finished + " finished, of which " + result.reused() + " were saved already; "
                                + result.failures().size() + " failed");
        ModelReport.describeLookalikes(loaded, report);
        modelArguments.unusedColumns.describe(report);
        StudyText.cautions(result).forEach(caution -> report.line("Caution", caution));
        if (finished > 0) {
            report.row(prefixed(
                    "model", StudyText.heading(result.entries().getFirst().score())));
            result.models()
                    .forEach(model ->
                            StudyText.rows(result.ranking(model)).forEach(row -> report.row(prefixed(model, row))));
        }
        report.footer("The plots, the tests and each agent's advantages are in " + out.resolve("report.html") + ".");
    }

    private static String[] prefixed(String first, List<String> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toArray(String[]::new);
    }
}
