package org.bellvec.io.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.bellvec.io.table.Column;
import org.bellvec.model.Model;

/** The rewards that a file gets, under the names that make a reader choose those which the model pays. */
public final class WrittenRewards {
    private final Map<String, Model> views = new LinkedHashMap<>();
    private final Set<String> keys = new HashSet<>();
    private final List<String> notes = new ArrayList<>();
    private final UnaryOperator<String> spelling;

    /**
     * @param spelling makes a name one that the format can hold
     * @param takesAnyName whether a reader takes a file's only rewards whatever they are called
     */
    public WrittenRewards(Model model, UnaryOperator<String> spelling, boolean takesAnyName) {
        this.spelling = spelling;
        Map<String, Model> others = others(model, notes);
        String usual = model.holdsCosts() ? "cost" : "reward";
        String paid = model.rewardName().orElse(usual);
        // A reader knows costs by their name alone.
        boolean unmarked = model.holdsCosts() && !Selection.namesCosts(paid);
        boolean standsIn = false;
        if (model.hasRewards()) {
            standsIn = unmarked
                    || model.rewardName().isEmpty()
                    || !(Selection.isUsual(paid) || (takesAnyName && others.isEmpty()));
            if (standsIn) {
                add(Selection.isUsual(paid) ? paid : usual, usual, model);
            }
            if (!standsIn || !Selection.isUsual(paid)) {
                add(paid, paid, model);
            }
        }
        for (Map.Entry<String, Model> other : others.entrySet()) {
            String name = other.getKey();
            add(name, standsIn && Selection.isUsual(name) ? "other_" + name : name, other.getValue());
        }
    }

    /** The named rewards that the model does not pay. Any that could not be read get a note instead. */
    public static Map<String, Model> others(Model model, List<String> notes) {
        Map<String, Model> others = new LinkedHashMap<>();
        for (String name : model.rewardNames()) {
            if (!model.rewardName().equals(Optional.of(name))) {
                try {
                    Model view = model.withRewards(name);
                    if (!Double.isFinite(view.summary().lowestReward())
                            || !Double.isFinite(view.summary().highestReward())) {
                        throw new IllegalArgumentException("The rewards '" + name + "' are not all finite");
                    }
                    others.put(name, view);
                } catch (UnreadRewards.Fault fault) {
                    notes.add("the rewards '" + name + "' are left out: " + fault.getMessage());
                }
            }
        }
        return others;
    }

    private void add(String name, String wanted, Model view) {
        String written = spelling.apply(wanted);
        for (int number = 2; !keys.add(Column.key(written)); number++) {
            written = spelling.apply(wanted) + "_" + number;
        }
        if (!written.equals(name)) {
            notes.add("the rewards '" + name + "' are called '" + written + "'");
        }
        views.put(written, view);
    }

    public List<String> names() {
        return List.copyOf(views.keySet());
    }

    /** The model under each name's rewards. */
    public List<Model> views() {
        return List.copyOf(views.values());
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }
}
