package org.bellvec.io;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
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

    private static final FileOptions DEFAULTS = new FileOptions(null, null, null, null, true, true, false, Map.of());

    private final @Nullable String transitions;
    private final @Nullable String rewards;
    private final @Nullable String start;
    private final @Nullable Axes axes;
    private final boolean needsRewards;
    private final boolean otherRewards;
    private final boolean checksAll;
    private final Map<String, String> columns;

    private FileOptions(
            @Nullable String transitions,
            @Nullable String rewards,
            @Nullable String start,
            @Nullable Axes axes,
            boolean needsRewards,
            boolean otherRewards,
            boolean checksAll,
            Map<String, String> columns) {
        this.columns = columns;
        this.otherRewards = otherRewards;
        this.checksAll = checksAll;
        this.transitions = transitions;
        this.rewards = rewards;
        this.start = start;
        this.axes = axes;
        this.needsRewards = needsRewards;
    }

    /** The usual names, and the only reward structure or the one called {@code reward} or {@code cost}. */
    public static FileOptions defaults() {
        return DEFAULTS;
    }

    /** The NumPy array of probabilities, if it is neither P nor Q. */
    public FileOptions withTransitions(String name) {
        return new FileOptions(
                Objects.requireNonNull(name), rewards, start, axes, needsRewards, otherRewards, checksAll, columns);
    }

    /**
     * Where the rewards are: a table's column or a second table's file, a NumPy array, the name of a reward structure, or
     * one of PRISM's reward files. {@code steps} pays 1 a step, unless the file has rewards of that name.
     */
    public FileOptions withRewards(String name) {
        return new FileOptions(
                transitions, Objects.requireNonNull(name), start, axes, needsRewards, otherRewards, checksAll, columns);
    }

    /**
     * Takes rewards of 0 from a table without a reward column, and where there are several reward structures and none is
     * named. That is enough for reachability.
     */
    public FileOptions withOptionalRewards(boolean optional) {
        return new FileOptions(transitions, rewards, start, axes, !optional, otherRewards, checksAll, columns);
    }

    /** Whether the file's other rewards are read too, for {@code Model.withRewards}. They are by default; leaving them saves time and memory. */
    public FileOptions withOtherRewards(boolean wanted) {
        return new FileOptions(transitions, rewards, start, axes, needsRewards, wanted, checksAll, columns);
    }

    /** The NumPy array of start probabilities, if it is not called start. */
    public FileOptions withStart(String name) {
        return new FileOptions(
                transitions,
                rewards,
                Objects.requireNonNull(name),
                axes,
                needsRewards,
                otherRewards,
                checksAll,
                columns);
    }

    /** Needed where there are as many actions as states. */
    public FileOptions withAxes(Axes order) {
        return new FileOptions(
                transitions,
                rewards,
                start,
                Objects.requireNonNull(order),
                needsRewards,
                otherRewards,
                checksAll,
                columns);
    }

    /** Checks every block of a {@code .bvec} file as it is opened, and not on first use. */
    public FileOptions withFullCheck(boolean full) {
        return new FileOptions(transitions, rewards, start, axes, needsRewards, otherRewards, full, columns);
    }

    /** A table's own column names, each under the usual one that it stands for, as in {@code Map.of("state", "Zustand")}. */
    public FileOptions withColumns(Map<String, String> ownNames) {
        return new FileOptions(
                transitions,
                rewards,
                start,
                axes,
                needsRewards,
                otherRewards,
                checksAll,
                Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(ownNames))));
    }

    /** See {@link #withOptionalRewards}. */
    public boolean optionalRewards() {
        return !needsRewards;
    }

    /** See {@link #withOtherRewards}. */
    public boolean otherRewards() {
        return otherRewards;
    }

    /** See {@link #withFullCheck}. */
    public boolean fullCheck() {
        return checksAll;
    }

    /** See {@link #withTransitions}. */
    public Optional<String> transitions() {
        return Optional.ofNullable(transitions);
    }

    /** See {@link #withRewards}. */
    public Optional<String> rewards() {
        return Optional.ofNullable(rewards);
    }

    /** See {@link #withStart}. */
    public Optional<String> start() {
        return Optional.ofNullable(start);
    }

    /** See {@link #withAxes}. */
    public Optional<Axes> axes() {
        return Optional.ofNullable(axes);
    }

    /** See {@link #withColumns}. */
    public Map<String, String> columns() {
        return columns;
    }

    Selection selection() {
        return new Selection(
                transitions(),
                rewards(),
                start(),
                axes().map(Axes::name),
                columns,
                !needsRewards,
                otherRewards,
                checksAll);
    }
}
