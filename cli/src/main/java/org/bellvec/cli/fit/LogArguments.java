package org.bellvec.cli.fit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bellvec.cli.arguments.Assignments;
import org.bellvec.cli.arguments.CriterionArguments;
import org.bellvec.cli.arguments.MaximizeArgument;
import org.bellvec.cli.arguments.Targets;
import org.bellvec.cli.report.UnusedColumnReport;
import org.bellvec.cli.report.Words;
import org.bellvec.io.InvalidFileException;
import org.bellvec.io.LogFile;
import org.bellvec.io.LogOptions;
import org.bellvec.io.StateFiles;
import org.bellvec.model.Model;
import org.bellvec.model.RewardRange;
import org.bellvec.model.StartDistribution;
import org.bellvec.offline.FitOptions;
import org.bellvec.offline.NumericLog;
import org.bellvec.offline.TransitionLog;
import org.bellvec.planning.Criterion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a log is read, and what is asked of it. */
final class LogArguments {
    @Option(
            names = "--discount",
            order = 1,
            paramLabel = "G",
            description = "Discount each step by G: below 1, or up to 1 with --horizon.")
    @Nullable
    Double discount;

    @Option(names = "--horizon", order = 2, paramLabel = "H", description = "Count the rewards of H steps.")
    @Nullable
    Integer horizon;

    @Option(names = "--total", order = 2, description = "Add up the rewards until the episode ends.")
    boolean total;

    @Option(
            names = {"--minimize", "--minimise"},
            order = 3,
            description = "Treat rewards as costs.")
    boolean minimize;

    @Mixin
    MaximizeArgument maximize = new MaximizeArgument();

    @Option(
            names = "--until",
            order = 3,
            paramLabel = "LABEL,...",
            description = "Episodes end in these states, even where no column says so.")
    List<String> until = new ArrayList<>();

    @Option(
            names = "--last-row",
            order = 3,
            paramLabel = "ended|cut",
            description = "In a log without next states: what became of an episode whose last row has no mark.")
    @Nullable
    String lastRow;

    @Option(
            names = "--reward-range",
            order = 4,
            paramLabel = "LOW,HIGH",
            description = "All rewards that can occur. Default: the range of those logged.")
    @Nullable
    String rewardRange;

    @Option(
            names = "--delta",
            order = 5,
            paramLabel = "D",
            description = "The probability with which a bound may fail. Default: 0.05.")
    double delta = FitOptions.defaults().delta();

    @Option(
            names = "--pessimism",
            order = 6,
            paramLabel = "C",
            description = "Scale the caution with which the policy is chosen. Default: 1.")
    double pessimism = FitOptions.defaults().pessimism();

    @Option(
            names = "--thin",
            order = 7,
            paramLabel = "N",
            description = "Report pairs with fewer samples as thin. Default: 30.")
    long thin = FitOptions.defaults().thinBelow();

    @Option(names = "--seed", order = 8, paramLabel = "N", description = "Seeds the bootstrap. Default: 1.")
    long seed = FitOptions.defaults().seed();

    @Option(
            names = "--columns",
            order = 49,
            paramLabel = "state=A,...",
            description =
                    "The log's own names for state, action, reward or cost, next_state, episode, step, probability, done, terminated and truncated. other=NAME is none of these. state=A+B reads a state from several columns.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--start",
            order = 50,
            paramLabel = "STATE",
            description =
                    "Measure from this state; with --features, X,Y,... Default: where the episodes begin, or the first state.")
    @Nullable
    String start;

    @Option(
            names = "--start-distribution",
            order = 51,
            paramLabel = "FILE",
            description = "Start as this state,probability file says.")
    @Nullable
    Path startDistribution;

    final UnusedColumnReport unusedColumns = new UnusedColumnReport();

    Criterion criterion() {
        maximize.refuseWith(minimize);
        if (start != null && startDistribution != null) {
            throw new IllegalArgumentException("give --start or --start-distribution, not both");
        }
        if (total) {
            if (horizon != null || discount != null) {
                throw new IllegalArgumentException("--total takes no --discount or --horizon");
            }
            return minimize ? Criterion.total().minimized() : Criterion.total();
        }
        if (horizon == null && (discount == null || discount == 1)) {
            throw new IllegalArgumentException(
                    discount == null
                            ? "give a criterion: --discount G, --horizon H, both, or --total"
                            : "--discount 1 can make values infinite. Add --horizon H, give a discount below 1, or use --total");
        }
        return CriterionArguments.plain(horizon, discount, minimize);
    }

    private Optional<RewardRange> range() {
        return Optional.ofNullable(rewardRange)
                .map(text -> numbers("--reward-range", text, 2))
                .map(ends -> RewardRange.of(ends[0], ends[1]));
    }

    private static double[] numbers(String option, String text, int count) {
        String fault =
                option + " takes " + Words.count(count, "number") + ", with commas between, and not '" + text + "'";
        String[] parts = text.split(",", -1);
        if (parts.length != count) {
            throw new IllegalArgumentException(fault);
        }
        try {
            return Arrays.stream(parts).mapToDouble(Double::parseDouble).toArray();
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(fault, e);
        }
    }

    LogOptions reading() {
        LogOptions options = LogOptions.defaults()
                .withColumns(Assignments.columns(columns))
                .withUnusedColumnListener(unusedColumns::add)
                .withOneStep(horizon != null && horizon == 1);
        if (lastRow != null) {
            if (!List.of("ended", "cut").contains(lastRow)) {
                throw new IllegalArgumentException("--last-row takes ended or cut, not '" + lastRow + "'");
            }
            options = options.withLastRowsEnded(lastRow.equals("ended"));
        }
        return range().map(options::withRewardRange).orElse(options);
    }

    /** As for a model, each --until is a label if the log has it, and otherwise a list. Only reading can tell. */
    LogFile read(Path file, LogOptions options) throws IOException {
        List<String> parts = until.stream().flatMap(Targets::labels).toList();
        List<String> lists =
                until.stream().filter(given -> !parts.contains(given)).toList();
        try {
            LogFile read = LogFile.read(file, options.withUntil(parts));
            if (lists.stream()
                    .allMatch(list -> read.log().stateLabels().indexOf(list).isEmpty())) {
                return read;
            }
        } catch (InvalidFileException ofParts) {
            if (lists.isEmpty()) {
                throw ofParts;
            }
            try {
                return LogFile.read(file, options.withUntil(until));
            } catch (InvalidFileException ofWholes) {
                throw ofParts;
            }
        }
        return LogFile.read(file, options.withUntil(until));
    }

    FitOptions fitting() {
        FitOptions options = FitOptions.defaults()
                .withDelta(delta)
                .withPessimism(pessimism)
                .withThinBelow(thin)
                .withSeed(seed);
        return range().map(options::withRewardRange).orElse(options);
    }

    void requireFits(Path file, boolean holdsCosts) {
        if (holdsCosts && !minimize) {
            throw CriterionArguments.holdsCosts(file);
        }
    }

    boolean givesStart() {
        return start != null || startDistribution != null;
    }

    TransitionLog started(TransitionLog read) throws IOException {
        TransitionLog log = maximize.given ? read.withCostsAsGains() : read;
        if (startDistribution != null) {
            try (Model model = log.model()) {
                return log.withStart(StateFiles.readStart(startDistribution, model));
            }
        }
        return start == null
                ? log
                : log.withStart(StartDistribution.at(log.stateLabels()
                        .indexOf(start)
                        .orElseThrow(
                                () -> new IllegalArgumentException("--start: the log has no state '" + start + "'"))));
    }

    NumericLog started(NumericLog read) {
        NumericLog log = maximize.given ? read.withCostsAsGains() : read;
        return start == null
                ? log
                : log.withStart(numbers("--start", start, log.coordinates().size()));
    }
}
