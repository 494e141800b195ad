package org.bellvec.cli.arguments;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bellvec.catalog.Catalog;
import org.bellvec.cli.BellvecCommand;
import org.bellvec.cli.Exchange;
import org.bellvec.cli.held.HeldModel;
import org.bellvec.cli.report.Progress;
import org.bellvec.cli.report.UnusedColumnReport;
import org.bellvec.cli.startup.WarmUp;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.io.FeatureFiles;
import org.bellvec.io.FileOptions;
import org.bellvec.io.ModelFiles;
import org.bellvec.io.format.Selection;
import org.bellvec.io.registry.Formats;
import org.bellvec.io.source.FileSource;
import org.bellvec.io.source.SheetName;
import org.bellvec.io.table.ColumnTable;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.storage.MatrixFreeModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say how a model is loaded and where it starts. */
public final class ModelArguments {
    public static final String DESCRIPTION =
            "A file, a sheet such as plan.xlsx#Model, a problem in a .java file, or a built-in such as grid:size=16. 'bellvec info' lists them.";

    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) ?([kmgt]?)b?");

    @Option(names = "--start", order = 50, paramLabel = "STATE", description = "Start in this state.")
    public @Nullable String start;

    @Option(
            names = "--start-distribution",
            order = 51,
            paramLabel = "FILE",
            description = "Start as this state,probability file says, or this array of an .npz file.")
    @Nullable
    String startDistribution;

    @Option(
            names = "--row-tolerance",
            order = 52,
            paramLabel = "E",
            description = "Rescale rows that sum to within E of 1. Default: 1e-5.")
    @Nullable
    Double rowTolerance;

    @Option(
            names = "--memory-limit",
            order = 53,
            paramLabel = "SIZE",
            description =
                    "The most memory for the model, and for eliminating its states, such as 8GB. Default: 90%% of the machine's.")
    @Nullable
    String memoryLimit;

    @Option(
            names = "--columns",
            order = 49,
            paramLabel = "state=A,...",
            description =
                    "A table's own names for state, action, next_state, probability, lower, upper, rate, reward, cost, reward_rate, cost_rate, step, done, terminated and truncated. other=NAME is none of these.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--transitions",
            order = 54,
            paramLabel = "NAME",
            description = "The array of probabilities in an .npz file. Default: P or Q.")
    @Nullable
    String transitions;

    @Option(
            names = "--rewards",
            order = 55,
            paramLabel = "FILE|NAME",
            description =
                    "A table's reward column, or a second table; an .npz file's array (default: R); a reward structure; or steps, for 1 a step.")
    @Nullable
    String rewards;

    @Option(
            names = "--axes",
            order = 56,
            paramLabel = "ORDER",
            description = "sas, ass or ssa, for an .npz file with as many actions as states.")
    FileOptions.@Nullable Axes axes;

    @Option(
            names = "--matrix-free",
            order = 57,
            description =
                    "Store no transitions, and generate them in each sweep: for forest, grid, tandem, garnet and dense.")
    public boolean matrixFree;

    @Mixin
    public PrismFile prism = new PrismFile();

    @Mixin
    public MaximizeArgument maximize = new MaximizeArgument();

    public final UnusedColumnReport unusedColumns = new UnusedColumnReport();

    private final ProblemFile problems = new ProblemFile();

    /** The command that these options belong to. */
    public @Nullable Object owner;

    /** True where the rows are only passed on, so that a built-in need not be packed here. */
    public boolean passesRowsOn;

    /** True where no row of a mapped file would otherwise be read. */
    public boolean checksAll;

    /** What relative names start from. An executor's own working folder is not the user's. */
    public Path folder = Path.of("");

    /** False where a file with several reward structures needs none chosen. */
    public boolean needsRewards = true;

    /** False where nothing but the chosen rewards is used. */
    public boolean needsOtherRewards;

    /** True where the worst case within intervals is asked for. */
    boolean needsIntervals;

    /** True where no question is asked, so that a table needs no rewards. */
    public boolean asksNothing;

    /** True where terminal values are paid, which a model without rewards can earn too. */
    public boolean hasTerminalValues;

    @Spec(Spec.Target.MIXEE)
    void mixInto(CommandSpec command) {
        owner = command.userObject();
    }

    private boolean startIsArray() {
        return startDistribution != null
                && !exchange().vectors.containsKey(startDistribution)
                && !ColumnTable.isNamed(startDistribution)
                && !Files.exists(SheetName.file(folder.resolve(startDistribution)));
    }

    private Exchange exchange() {
        return owner instanceof BellvecCommand command ? command.exchange : new Exchange(null);
    }

    private SourceKind kind(String name) {
        return SourceKind.of(name, folder, exchange());
    }

    /** The sweep that a MODEL argument asks for, if it gives a parameter several values. */
    public Optional<ParameterSweep> sweep(String name) {
        if (!name.contains(":") || !name.contains("/") || exchange().hasModel(name)) {
            return Optional.empty();
        }
        return isBuiltIn(name) ? ParameterSweep.ofBuiltIn(name) : ParameterSweep.ofProblemFile(folder, name);
    }

    /** Refuses bad parameters without making the model: given no memory, its maker stops soon after it has read them. */
    public void checkParameters(String name) throws IOException {
        try {
            open(name, options().withThreads(1).withMemoryLimit(1)).close();
        } catch (MemoryLimitException expected) {
            // The parameters were taken.
        }
    }

    /** On an executor, a relative name must still start from the user's folder. */
    private String rewardsFromFolder(String name) {
        File file = new File(folder.toFile(), name);
        return folder.isAbsolute() && SheetName.isInFile(file.getPath()) ? file.getPath() : name;
    }

    /** The files that loading this model reads, with no outputs yet. */
    public OutputFiles files(String model) throws IOException {
        if (exchange().hasModel(model)) {
            HeldModel held = exchange().held.get(model);
            // A held model goes by the name of its file, if it had one.
            return new OutputFiles().reads(held != null && held.origin().isFile() ? model : null, startDistribution);
        }
        Path rewardFile = rewards == null || isBuiltIn(model)
                ? null
                : FileSource.named(rewards, Path.of(model)).orElse(null);
        return new OutputFiles().reads(ProblemFile.fileOf(model), startDistribution, rewardFile);
    }

    public Features features(Path name, Model model) throws IOException {
        Function<Model, Features> given = exchange().features.get(name.toString());
        return given != null ? given.apply(model) : FeatureFiles.read(folder.resolve(name), model);
    }

    /** The discount that the model's file gives. */
    public OptionalDouble discount(String model) throws IOException {
        HeldModel held = exchange().held.get(model);
        if (held != null) {
            return held.origin().discount();
        }
        return kind(model) == SourceKind.FILE ? ModelFiles.discount(folder.resolve(model)) : OptionalDouble.empty();
    }

    private FileOptions fileOptions(Path file) {
        FileOptions fileOptions = FileOptions.defaults()
                .withOptionalRewards(!needsRewards || (asksNothing && Formats.namesTable(file)))
                .withOtherRewards(needsOtherRewards)
                .withIntervals(needsIntervals)
                .withFullCheck(checksAll)
                .withUnusedColumnListener(unusedColumns::add)
                .withColumns(Assignments.columns(columns));
        fileOptions = transitions == null ? fileOptions : fileOptions.withTransitions(transitions);
        fileOptions = rewards == null ? fileOptions : fileOptions.withRewards(rewardsFromFolder(rewards));

        fileOptions = axes == null ? fileOptions : fileOptions.withAxes(axes);
        return startDistribution != null && startIsArray() ? fileOptions.withStart(startDistribution) : fileOptions;
    }

    public Model load(String name, Progress progress) throws IOException {
        if (start != null && startDistribution != null) {
            throw new IllegalArgumentException("give --start or --start-distribution, not both");
        }
        if (sweep(name).isPresent()) {
            throw new IllegalArgumentException(
                    name + " is a sweep over several models, and only one can be used here."
                            + " Give each parameter one value, and write a fraction as a decimal. solve, evaluate and compare take a sweep");
        }
        Model model = open(name, options().withProgress(progress.orCancel()));
        WarmUp.stop();
        try {
            if (matrixFree
                    && !passesRowsOn
                    && model.unwrap(MatrixFreeModel.class).isEmpty()) {
                throw new IllegalArgumentException(
                        "--matrix-free is for forest, grid, tandem, garnet and dense, not for " + name);
            }
            return asAsked(name, model);
        } catch (IOException | RuntimeException e) {
            model.close();
            throw e;
        }
    }

    /** A view of a model that stays open, for work that stores no fingerprint. */
    public Model borrow(String name, HeldModel held) throws IOException {
        return asAsked(name, lent(held, true));
    }

    private Model asAsked(String name, Model model) throws IOException {
        requireRewards(name, model);
        return restarted(maximize.given ? model.withCostsAsGains() : model);
    }

    public boolean isBuiltIn(String name) {
        return kind(name) == SourceKind.BUILT_IN;
    }

    private Model open(String name, ModelOptions options) throws IOException {
        if (!prism.constants.isEmpty()) {
            PrismFile.require(name, exchange(), "--const");
        }
        SourceKind kind = kind(name);
        if (kind != SourceKind.FILE) {
            refuseFileOptions(name, kind);
        }
        if (kind == SourceKind.BUILT_IN || kind == SourceKind.PROBLEM) {
            WarmUp.stopIfStructured(name);
        }
        return switch (kind) {
            case GIVEN -> given(name, options);
            case PRISM -> paying(prism.load(folder.resolve(name), rewards, options));
            case BUILT_IN -> paying(Catalog.create(name, options));
            case PROBLEM -> paying(problems.load(folder, name, options));
            case FILE -> {
                SourceKind.requireFile(name, folder);
                yield ModelFiles.read(folder.resolve(name), options, fileOptions(folder.resolve(name)));
            }
        };
    }

    private void refuseFileOptions(String name, SourceKind kind) throws IOException {
        if (transitions != null || axes != null || !columns.isEmpty()) {
            throw new IllegalArgumentException("--columns, --transitions and --axes are for files, and " + name
                    + switch (kind) {
                        case BUILT_IN -> " is built in";
                        case PRISM, PROBLEM -> " is a program";
                        default -> " is not one";
                    });
        }
        if (startIsArray()) {
            throw new NoSuchFileException(startDistribution);
        }
    }

    private Model given(String name, ModelOptions options) {
        HeldModel held = exchange().held.get(name);
        return held == null
                ? paying(Objects.requireNonNull(exchange().models.get(name)).apply(options))
                : lent(held, exchange().storesNoFingerprint);
    }

    private Model lent(HeldModel held, boolean storesNoFingerprint) {
        Model model = paying(held.lend(storesNoFingerprint));
        held.origin().unusedColumns().forEach(unusedColumns::add);
        unusedColumns.use(model.rewardName().stream().toList());
        return model;
    }

    private Model paying(Model model) {
        try {
            return rewards == null ? model : Selection.marked(model.withRewards(rewards));
        } catch (IllegalArgumentException e) {
            model.close();
            throw new IllegalArgumentException("--rewards: " + e.getMessage(), e);
        }
    }

    /** A model checker's export need not have rewards, and then 0 is no answer. */
    private void requireRewards(String name, Model model) {
        if (needsRewards && !asksNothing && !hasTerminalValues && !model.hasRewards()) {
            if (!model.rewardNames().isEmpty()) {
                throw new IllegalArgumentException(name + " has several rewards. Give --rewards with one of "
                        + String.join(", ", model.rewardNames()));
            }
            throw new IllegalArgumentException(name + " has no rewards, which this question needs"
                    + (kind(name) == SourceKind.FILE
                                    && Formats.suffix(Path.of(name)).equals(".tra")
                            ? ": no .srew or .trew file of the same name is beside it. Give --rewards FILE, or"
                            : ". Give")
                    + " --rewards steps to count the steps. --reach needs no rewards");
        }
    }

    public ModelOptions options() {
        ModelOptions options = ModelOptions.defaults()
                .withThreads(owner instanceof BellvecCommand command ? command.machine.threads : 1)
                .withMatrixFree(matrixFree || passesRowsOn);
        if (rowTolerance != null) {
            options = options.withRowSumTolerance(rowTolerance);
        }
        return memoryLimit == null ? options : options.withMemoryLimit(bytes(memoryLimit));
    }

    public long memoryLimitBytes() {
        return memoryLimit == null ? Long.MAX_VALUE : bytes(memoryLimit);
    }

    private static long bytes(String size) {
        Matcher matcher = SIZE.matcher(size.toLowerCase(Locale.ROOT));
        if (!matcher.matches()) {
            throw new IllegalArgumentException("--memory-limit takes a size such as 500MB or 8GB, not '" + size + "'");
        }
        int thousands = matcher.group(2).isEmpty() ? 0 : "kmgt".indexOf(matcher.group(2)) + 1;
        return (long) (Double.parseDouble(matcher.group(1)) * Math.pow(1000, thousands));
    }

    private Model restarted(Model model) throws IOException {
        if (start != null) {
            String label = start;
            int state = model.stateLabels()
                    .indexOf(label)
                    .orElseThrow(() -> new IllegalArgumentException("--start: the model has no state '" + label
                            + "'. Its states run from '" + model.stateLabels().name(0) + "' to '"
                            + model.stateLabels().name(model.states() - 1) + "'"
                            + (model.stateLabels().parts().size() > 1
                                    ? ". Give each of its parts, in a combination that is possible"
                                    : "")));
            return model.withStart(StartDistribution.at(state));
        }
        return startDistribution == null || startIsArray()
                ? model
                : model.withStart(exchange().start(folder.resolve(startDistribution), model));
    }
}
