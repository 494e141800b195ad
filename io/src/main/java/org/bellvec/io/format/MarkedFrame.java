package org.bellvec.io.format;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.model.Labels;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.storage.Frame;

/** The names, start and sets of a {@link ChoiceTable}'s model. Markers that do not fit throw {@link IllegalArgumentException}. */
final class MarkedFrame {
    private final ChoiceTable table;
    private final Markers markers;

    /** How many states the model has: the file's, less the copies at its end. */
    private final int states;

    final Frame frame;

    /** The model's number for each of the table's actions. */
    final int[] actionPlaces;

    MarkedFrame(ChoiceTable table, Labels fileStates) {
        this.table = table;
        markers = table.markers;
        states = fileStates.size() - markers.copies.size();
        boolean fits = states > 0
                && IntStream.range(0, markers.copies.size()).allMatch(i -> markers.copies.getInt(i) == states + i)
                && areStates(markers.originals)
                && areStates(markers.terminals)
                && markers.sets.values().stream().allMatch(this::areStates)
                && (markers.stateNames.isEmpty() || markers.stateNames.size() == states);
        if (!fits) {
            throw new IllegalArgumentException("they are for other states than its " + fileStates.size());
        }
        Labels actions = actions();
        actionPlaces = table.actionNames().stream()
                .mapToInt(name -> actions.indexOf(markers.actionNames.getOrDefault(name, name))
                        .orElseThrow())
                .toArray();
        StateSets sets = table.sets.build();
        frame = new Frame(stateLabels(fileStates), actions, start(sets), sets(sets), false);
    }

    private boolean areStates(IntArrayList numbers) {
        return numbers.intStream().allMatch(state -> state < states);
    }

    private Labels stateLabels(Labels fileStates) {
        if (markers.stateNames.isEmpty()) {
            return states == fileStates.size() ? fileStates : Labels.numbered(states);
        }
        return restored(markers.stateNames);
    }

    /** The file's numbers work too, unless they could be taken for names. */
    private static Labels restored(List<String> names) {
        Labels labels = Labels.of(names);
        return names.stream().anyMatch(name -> name.matches("[-+]?[\\d.]+")) ? labels : labels.orNumbers();
    }

    /** Names that are all numbers are sorted, as a table's are. */
    private Labels actions() {
        List<String> names = new ArrayList<>(markers.actionNames.values());
        table.actionNames().stream()
                .filter(name -> !markers.actionNames.containsKey(name))
                .forEach(names::add);
        if (!markers.actionNames.isEmpty()) {
            return restored(names);
        }
        if (names.stream().allMatch(name -> name.matches("0|[1-9]\\d{0,8}"))) {
            names.sort(Comparator.comparingInt(Integer::parseInt));
        }
        return Labels.of(names);
    }

    private StartDistribution start(StateSets sets) {
        int[] initial =
                sets.names().contains(Markers.INIT) ? sets.members(Markers.INIT).toArray() : new int[0];
        if (!areStates(IntArrayList.wrap(initial))
                || !(markers.startStates.isEmpty() || Arrays.equals(initial, markers.startStates.toIntArray()))) {
            throw new IllegalArgumentException("they are for another start");
        }
        double[] even = new double[initial.length];
        Arrays.fill(even, 1.0 / initial.length);
        return initial.length == 0
                ? StartDistribution.unspecified()
                : StartDistribution.of(
                        initial, markers.startStates.isEmpty() ? even : markers.startProbabilities.toDoubleArray());
    }

    private StateSets sets(StateSets ofFile) {
        StateSets.Builder sets = StateSets.builder();
        ofFile.names().forEach(name -> sets.put(name, ofFile.members(name).filter(state -> state < states)));
        markers.sets.forEach((name, members) -> sets.put(name, members.intStream()));
        return sets.build();
    }
}
