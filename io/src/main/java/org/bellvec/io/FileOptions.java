package org.bellvec.io;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.bellvec.io.format.Selection;
import org.jspecify.annotations.Nullable;

/** How a file is read: which of its parts make the model, where it holds several. Immutable: each {@code with} method returns a changed copy. */
public final class FileOptions {
    /** The order of a transition array's axes: S for state, A for action, and the last S for the next state. */
    public enum Axes {
        /** QuantEcon's product form. */
        SAS,
        /** pymdptoolbox's. */
        ASS,
        /** That of R's and MATLAB's MDPtoolbox. */
        SSA
    }

    private static final FileOptions DEFAULTS = new FileOptions(new Settings());

    private final Settings settings;

    private FileOptions(Settings settings) {
        this.settings = settings;
    }

    /** The usual names, and the only reward structure or the one called {@code reward} or {@code cost}. */
    public static FileOptions defaults() {
        return DEFAULTS;
    }

    /** The NumPy array of probabilities, if it is neither P nor Q. */
    public FileOptions withTransitions(String name) {
        return with(copy -> copy.transitions = Objects.requireNonNull(name));
    }

    /**
     * Where the rewards are: a table's column or a second table's file, a NumPy array, the name of a reward structure, or
     * one of PRISM's reward files. {@code steps} pays 1 a step, unless the file has rewards of that name.
     */
    public FileOptions withRewards(String name) {
        return with(copy -> copy.rewards = Objects.requireNonNull(name));
    }

    /**
     * Takes rewards of 0 from a table without a reward column, and where there are several reward structures and none is
     * named. That is enough for reachability.
     */
    public FileOptions withOptionalRewards(boolean optional) {
        return with(copy -> copy.optionalRewards = optional);
    }

    /** Whether the file's other rewards are read too, for {@code Model.withRewards}. They are by default; leaving them saves time and memory. */
    public FileOptions withOtherRewards(boolean wanted) {
        return with(copy -> copy.otherRewards = wanted);
    }

    /** Whether a table that has both {@code probability} and {@code lower} and {@code upper} gives its intervals. By default it gives its probabilities. */
    public FileOptions withIntervals(boolean preferred) {
        return with(copy -> copy.intervals = preferred);
    }

    /** The NumPy array of start probabilities, if it is not called start. */
    public FileOptions withStart(String name) {
        return with(copy -> copy.start = Objects.requireNonNull(name));
    }

    /** Needed where there are as many actions as states. */
    public FileOptions withAxes(Axes order) {
        return with(copy -> copy.axes = Objects.requireNonNull(order));
    }

    /** Checks every block of a {@code .bvec} file as it is opened, and not on first use. */
    public FileOptions withFullCheck(boolean full) {
        return with(copy -> copy.fullCheck = full);
    }

    /** A table's own column names, each under the usual one that it stands for, as in {@code Map.of("state", "Zustand")}. */
    public FileOptions withColumns(Map<String, String> ownNames) {
        return with(copy -> copy.columns = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(ownNames))));
    }

    /** Is told the name of each column of a table that plays no part in the model, unless as one of its other rewards. */
    public FileOptions withUnusedColumnListener(Consumer<String> listener) {
        return with(copy -> copy.unusedColumns = Objects.requireNonNull(listener));
    }

    /** See {@link #withOptionalRewards}. */
    public boolean optionalRewards() {
        return settings.optionalRewards;
    }

    /** See {@link #withOtherRewards}. */
    public boolean otherRewards() {
        return settings.otherRewards;
    }

    /** See {@link #withFullCheck}. */
    public boolean fullCheck() {
        return settings.fullCheck;
    }

    /** See {@link #withTransitions}. */
    public Optional<String> transitions() {
        return Optional.ofNullable(settings.transitions);
    }

    /** See {@link #withRewards}. */
    public Optional<String> rewards() {
        return Optional.ofNullable(settings.rewards);
    }

    /** See {@link #withStart}. */
    public Optional<String> start() {
        return Optional.ofNullable(settings.start);
    }

    /** See {@link #withAxes}. */
    public Optional<Axes> axes() {
        return Optional.ofNullable(settings.axes);
    }

    /** See {@link #withColumns}. */
    public Map<String, String> columns() {
        return settings.columns;
    }

    /** See {@link #withIntervals}. */
    public boolean intervals() {
        return settings.intervals;
    }

    Selection selection() {
        return new Selection(
                transitions(),
                rewards(),
                start(),
                axes().map(Axes::name),
                columns(),
                intervals(),
                optionalRewards(),
                otherRewards(),
                fullCheck(),
                settings.unusedColumns);
    }

    private FileOptions with(Consumer<Settings> change) {
        Settings copy = settings.copy();
        change.accept(copy);
        return new FileOptions(copy);
    }

    /** Changed only before the options that hold it are constructed. */
    private static final class Settings implements Cloneable {
        @Nullable
        String transitions;

        @Nullable
        String rewards;

        @Nullable
        String start;

        @Nullable
        Axes axes;

        boolean intervals;
        boolean optionalRewards;
        boolean otherRewards = true;
        boolean fullCheck;
        Map<String, String> columns = Map.of();
        Consumer<String> unusedColumns = _ -> {};

        Settings copy() {
            try {
                return (Settings) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
