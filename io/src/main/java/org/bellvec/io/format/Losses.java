package org.bellvec.io.format;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;

/** What several formats cannot hold. */
public final class Losses {
    private Losses() {}

    public static boolean isNumbered(Labels labels) {
        return labels.isNumbered()
                || IntStream.range(0, labels.size())
                        .allMatch(i -> labels.name(i).equals(Integer.toString(i)));
    }

    public static void noteSets(Model model, List<String> notes) {
        if (!model.stateSets().names().isEmpty()) {
            notes.add("the named sets of states are left out: "
                    + String.join(", ", model.stateSets().names()));
        }
    }

    public static void noteOtherRewards(Model model, List<String> notes) {
        List<String> others = new ArrayList<>(model.rewardNames());
        model.rewardName().ifPresent(others::remove);
        if (!others.isEmpty()) {
            notes.add("the other rewards are left out: " + String.join(", ", others));
        }
    }

    /** A model checker's start is a set. */
    public static BitSet startStates(Model model) {
        BitSet initial = new BitSet();
        IntStream.range(0, model.start().size()).map(model.start()::stateAt).forEach(initial::set);
        return initial;
    }

    /** For the model checkers' formats. */
    public static void noteNamesAndStart(Model model, List<String> notes) {
        if (!isNumbered(model.stateLabels())) {
            notes.add("states are numbered from 0, without their names");
        }
        if (IntStream.range(1, model.start().size())
                .anyMatch(i -> model.start().probabilityAt(i) != model.start().probabilityAt(0))) {
            notes.add("the start states are marked init, without their probabilities");
        }
    }
}
