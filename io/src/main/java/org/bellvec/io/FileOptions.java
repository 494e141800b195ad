package org.bellvec.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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

    private static final FileOptions DEFAULTS = new FileOptions(null, null, null, null, true, false);

    private final @Nullable String transitions;
    private final @Nullable String rewards;
    private final @Nullable String start;
    private final @Nullable Axes axes;
    private final boolean needsRewards;
    private final boolean checksAll;

    private FileOptions(
            @Nullable String transitions,
            @Nullable String rewards,
            @Nullable String start,
            @Nullable Axes axes,
            boolean needsRewards,
            boolean checksAll) {
        this.checksAll = checksAll;
        this.transitions = transitions;
        this.rewards = rewards;
        this.start = start;
        this.axes = axes;
        this.needsRewards = needsRewards;
    }

    /** The usual names, and the only reward structure. */
    public static FileOptions defaults() {
        return DEFAULTS;
    }

    /** The NumPy array of probabilities, if it is neither P nor Q. */
    public FileOptions withTransitions(String name) {
        return new FileOptions(Objects.requireNonNull(name), rewards, start, axes, needsRewards, checksAll);
    }

    /** The NumPy array of rewards, or the name of a reward structure, or for PRISM one of its files. */
    public FileOptions withRewards(String name) {
        return new FileOptions(transitions, Objects.requireNonNull(name), start, axes, needsRewards, checksAll);
    }

    /** Takes no reward structure where there are several and none is named, which is enough for reachability. */
    public FileOptions withOptionalRewards(boolean optional) {
        return new FileOptions(transitions, rewards, start, axes, !optional, checksAll);
    }

    /** The NumPy array of start probabilities, if it is not called start. */
    public FileOptions withStart(String name) {
        return new FileOptions(transitions, rewards, Objects.requireNonNull(name), axes, needsRewards, checksAll);
    }

    /** Needed where there are as many actions as states. */
    public FileOptions withAxes(Axes order) {
        return new FileOptions(transitions, rewards, start, Objects.requireNonNull(order), needsRewards, checksAll);
    }

    /** Checks every block of a {@code .bvec} file as it is opened, and not on first use. */
    public FileOptions withFullCheck(boolean full) {
        return new FileOptions(transitions, rewards, start, axes, needsRewards, full);
    }

    /** See {@link #withOptionalRewards}. */
    public boolean optionalRewards() {
        return !needsRewards;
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

    /** The index of the chosen reward structure, or −1 for none. */
    int rewardsAmong(Path file, List<String> names) throws InvalidFileException {
        int index = rewards == null ? (names.size() == 1 ? 0 : -1) : names.indexOf(rewards);
        if (index < 0 && (rewards != null || (needsRewards && names.size() > 1))) {
            throw new InvalidFileException(
                    file,
                    (rewards == null
                                    ? "there are several reward structures"
                                    : "there is no reward structure " + CsvTable.quoted(rewards))
                            + (names.isEmpty()
                                    ? ". It has none"
                                    : ". Give --rewards with one of " + CsvTable.quoted(String.join(", ", names))));
        }
        return index;
    }

    void requireNoArrays(Path file) throws InvalidFileException {
        if (transitions != null || axes != null) {
            throw new InvalidFileException(file, "--transitions and --axes are for .npz files");
        }
        if (start != null) {
            throw new InvalidFileException(
                    file,
                    "the start distribution " + CsvTable.quoted(start)
                            + " is no file, and only an .npz file has arrays");
        }
    }
}
