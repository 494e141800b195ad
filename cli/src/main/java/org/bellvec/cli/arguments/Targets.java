package org.bellvec.cli.arguments;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bellvec.model.Model;

/** Turns the labels of {@code --until}, {@code --reach} and {@code --avoid} into states. */
public final class Targets {
    /** A comma inside brackets is part of a label, as in PRISM's (1,2). */
    private static final Pattern SEPARATOR = Pattern.compile(",(?![^(]*\\))");

    private Targets() {}

    /** Each argument is the name of a set or of a state, or a list of those. */
    public static BitSet of(List<String> arguments, Model model) {
        BitSet targets = new BitSet();
        for (String argument : arguments) {
            if (add(argument, model, targets)) {
                continue;
            }
            for (String label : SEPARATOR.split(argument, -1)) {
                if (!add(label.strip(), model, targets)) {
                    List<String> sets = model.stateSets().names();
                    throw new IllegalArgumentException(
                            "the model has no state or set of states '" + label.strip() + "'. Its states run from '"
                                    + model.stateLabels().name(0) + "' to '"
                                    + model.stateLabels().name(model.states() - 1) + "'"
                                    + (sets.isEmpty() ? "" : ", and its sets are " + String.join(", ", sets)));
                }
            }
        }
        return targets;
    }

    /** The labels of one argument. */
    public static Stream<String> labels(String argument) {
        return Stream.of(SEPARATOR.split(argument, -1)).map(String::strip);
    }

    private static boolean add(String label, Model model, BitSet targets) {
        if (model.stateSets().names().contains(label)) {
            targets.or(model.stateSets().get(label));
            return true;
        }
        OptionalInt state = model.stateLabels().indexOf(label);
        state.ifPresent(targets::set);
        return state.isPresent();
    }
}
