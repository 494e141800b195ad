package org.bellvec.io.format;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.Model;

/**
 * Which parts of a file make the model. {@code FileOptions} describes each.
 *
 * @param axes SAS, ASS or SSA
 */
public record Selection(
        Optional<String> transitions,
        Optional<String> rewards,
        Optional<String> start,
        Optional<String> axes,
        Map<String, String> columns,
        boolean intervals,
        boolean optionalRewards,
        boolean otherRewards,
        boolean fullCheck,
        Consumer<String> unusedColumns) {
    /** The rewards that every model has, unless its file gives others that name. */
    public static final String STEPS = "steps";

    private static final Pattern COST =
            Pattern.compile("((?<!\\p{L})|(?<=\\p{Ll})(?=C))(?i:costs?)((?!\\p{L})|(?<=\\p{Ll})(?=\\p{Lu}))");

    /** Whether rewards of this name are taken without being asked for. */
    public static boolean isUsual(String name) {
        return name.equalsIgnoreCase("reward") || name.equalsIgnoreCase("cost");
    }

    /** Whether one of its words is "cost" or "costs", as in {@code Costs}, {@code fuel_cost} and {@code totalCost}. */
    public static boolean namesCosts(String name) {
        return COST.matcher(name).find();
    }

    /** The model, holding costs if the name of its rewards says so. */
    public static Model marked(Model model) {
        return model.rewardName().filter(Selection::namesCosts).isPresent() ? model.withRewardsAsCosts() : model;
    }

    /** What a model calls the rewards that a file gives this name. */
    static String shown(String name) {
        return name.isBlank() ? "unnamed" : name;
    }

    public boolean asksForSteps() {
        return rewards.filter(STEPS::equalsIgnoreCase).isPresent();
    }

    /** The index of the chosen reward structure, or −1 for none. */
    public int rewardsAmong(Path file, List<String> names) throws FileFault {
        return rewardsAmong(file, names, false);
    }

    /** The same for a file that may say that its model paid none of them. Then not even an only one is meant. */
    public int rewardsAmong(Path file, List<String> names, boolean unchosen) throws FileFault {
        int index = rewards.map(name -> names.contains(name)
                        ? names.indexOf(name)
                        : only(names, each -> shown(each).equalsIgnoreCase(name)))
                .orElse(names.size() == 1 && !unchosen ? 0 : only(names, Selection::isUsual));
        if (index >= 0 || asksForSteps() || (rewards.isEmpty() && (optionalRewards || names.isEmpty()))) {
            return index;
        }
        String choices =
                names.stream().map(name -> name.isEmpty() ? "\"\"" : name).collect(Collectors.joining(", "));
        throw new FileFault(
                file,
                rewards.map(name -> "there is no reward structure " + FileFault.quoted(name))
                                .orElse(
                                        names.size() == 1
                                                ? "no rewards are chosen"
                                                : "there are several reward structures")
                        + (names.isEmpty()
                                ? ". It has none"
                                : ". Give --rewards with one of " + FileFault.quoted(choices)));
    }

    private static int only(List<String> names, Predicate<String> test) {
        List<String> found = names.stream().filter(test).toList();
        return found.size() == 1 ? names.indexOf(found.getFirst()) : -1;
    }

    public void requireNoArrays(Path file) throws FileFault {
        if (transitions.isPresent() || axes.isPresent()) {
            throw new FileFault(file, "--transitions and --axes are for .npz files");
        }
        if (start.isPresent()) {
            throw new FileFault(
                    file,
                    "the start distribution " + FileFault.quoted(start.get())
                            + " is no file, and only an .npz file has arrays");
        }
    }
}
