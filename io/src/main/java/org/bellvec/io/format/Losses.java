package org.bellvec.io.format;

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

    /** A model checker's start is a set. */
    public static IntStream startStates(Model model) {
        return IntStream.range(0, model.start().size()).map(model.start()::stateAt);
    }

    /** For the model checkers' formats. */
    public static void noteNamesAndStart(Model model, List<String> notes) {
        if (!isNumbered(model.stateLabels())) {
            notes.add("for other tools, states are numbered from 0, without their names");
        }
        if (hasUnevenStart(model)) {
            notes.add("for other tools, the start states are marked init, without their probabilities");
        }
    }

    static boolean hasUnevenStart(Model model) {
        return IntStream.range(1, model.start().size())
                .anyMatch(i -> model.start().probabilityAt(i) != model.start().probabilityAt(0));
    }
}
