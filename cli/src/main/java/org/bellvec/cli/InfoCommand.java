package org.bellvec.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bellvec.catalog.Catalog;
import org.bellvec.catalog.ControlTasks;
import org.bellvec.catalog.ModelProvider;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.cli.report.ModelReport;
import org.bellvec.cli.report.PolicyReport;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.common.Version;
import org.bellvec.learning.AgentProvider;
import org.bellvec.learning.Agents;
import org.bellvec.learning.SimulatorRun;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "info",
        description = "Check and describe a model or a .policy file; without one, describe this installation.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {"", "Example:", "  bellvec info examples/inventory.csv"})
final class InfoCommand extends BellvecCommand {
    @Parameters(arity = "0..1", paramLabel = "MODEL", description = ModelArguments.DESCRIPTION)
    @Nullable
    String modelName;

    @Mixin
    ModelArguments modelArguments = new ModelArguments();

    @Override
    public int run(Report report, Progress progress) throws IOException {
        if (modelName == null) {
            describeInstallation(report);
            return 0;
        }
        if (modelName.toLowerCase(Locale.ROOT).endsWith(".policy")) {
            PolicyReport.describe(Path.of(modelName), report);
            return 0;
        }
        modelArguments.checksAll = true;
        modelArguments.needsRewards = false;
        modelArguments.needsOtherRewards = true;
        try (Model model = modelArguments.load(modelName, progress)) {
            ModelReport.describe(modelName, model, report);
            modelArguments.unusedColumns.use(model.rewardNames());
            modelArguments.unusedColumns.describe(report);
            ModelSummary summary = model.summary();
            report.field("steps", model.steps().isPresent() ? model.steps().getAsInt() : null)
                    .field("pairs", summary.pairs())
                    .field("lowestReward", summary.lowestReward())
                    .field("highestReward", summary.highestReward())
                    .field("bytes", summary.bytes())
                    .line("Choices", Words.count(summary.pairs(), "(state, action) pair"));
            ModelReport.describeRewards(model, report);
            report.line("Packed size", Words.count(summary.bytes(), "byte"));
        }
        return 0;
    }

    private void describeInstallation(Report report) {
        List<ModelProvider> providers = Catalog.providers();
        report.field("version", Version.current())
                .field("java", Runtime.version().toString())
                .field("threads", machine.threads)
                .field("models", providers.stream().map(ModelProvider::name).toList())
                .line("Version", Version.current())
                .line("Java", Runtime.version().toString())
                .line("Threads", Integer.toString(machine.threads));
        machine.describe(report);
        List<String> agents = Stream.concat(
                        Agents.providers().stream().map(AgentProvider::name), SimulatorRun.methods().stream())
                .toList();
        report.field("agents", agents).line("Agents", String.join(", ", agents));
        report.field("controlTasks", ControlTasks.names())
                .line("Control tasks", String.join(", ", ControlTasks.names()));
        report.row("built-in model", "example");
        providers.forEach(provider -> report.row(provider.name(), provider.example()));
    }
}
