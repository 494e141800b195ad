package org.bellvec.io.umb;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.bellvec.io.format.ChoiceTable;
import org.bellvec.io.format.Markers;
import org.bellvec.io.format.Selection;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StateSets;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.MemoryBudget;

/** Makes a model of a UMB file's arrays. */
final class UmbReader {
    private final UmbIndex index;
    private final UmbArrays arrays;
    private final Markers markers = new Markers();
    private final StateSets.Builder sets = StateSets.builder();

    private UmbReader(UmbIndex index, UmbArrays arrays) {
        this.index = index;
        this.arrays = arrays;
    }

    static Model read(Path file, ModelOptions options, Selection selection) throws IOException {
        UmbIndex index = UmbIndex.read(file);
        Optional<Valuations> valuations = Valuations.of(index);
        MemoryBudget budget = new MemoryBudget(options.memoryLimit());
        try (UmbArrays arrays = new UmbArrays(file, budget)) {
            UmbReader reader = new UmbReader(index, arrays);
            reader.wantStructure();
            reader.wantSets();
            arrays.stream(UmbFormat.MARKERS, UmbArrays.ANY_SIZE, text -> reader.markers.read(file, text));
            valuations.ifPresent(each -> arrays.want(UmbFormat.VALUATIONS, each.bytes(index.states())));
            List<UmbIndex.Annotation> structures = index.annotations("rewards");
            List<String> names =
                    structures.stream().map(UmbIndex.Annotation::name).toList();
            int chosen = selection.rewardsAmong(file, names);
            reader.wantRewards(structures, chosen, selection.otherRewards());
            arrays.load(options.progress());
            // The markers come with the arrays, and can only take the choice back.
            chosen = selection.rewardsAmong(file, names, reader.markers.isUnchosen());

            ChoiceTable table = new ChoiceTable(
                    options.withMemoryLimit(Math.max(1, budget.remaining())), reader.sets, reader.markers);
            reader.readChoices(table, options.rowSumTolerance());
            Labels states = valuations
                    .flatMap(each -> arrays.get(UmbFormat.VALUATIONS).map(array -> each.names(array, index.states())))
                    .orElseGet(() -> Labels.numbered(index.states()));
            return table.build(
                    file,
                    states,
                    names,
                    chosen,
                    selection,
                    each -> new UmbRewards(index, structures.get(each)).in(arrays));
        }
    }

    private void wantStructure() throws FileFault {
        arrays.want(UmbFormat.CHOICES, (index.states() + 1L) * Long.BYTES);
        arrays.want(UmbFormat.BRANCHES, (index.choices() + 1L) * Long.BYTES);
        arrays.want(UmbFormat.TARGETS, (long) index.branches() * Long.BYTES);
        arrays.want(
                UmbFormat.PROBABILITIES,
                (long) index.branches() * index.probabilities().bytes());
        index.exitRates().ifPresent(type -> arrays.want(UmbFormat.EXIT_RATES, (long) index.states() * type.bytes()));
        if (index.actions() > 0) {
            arrays.want(UmbFormat.ACTIONS, (long) index.choices() * Integer.BYTES);
            arrays.want(UmbFormat.NAME_OFFSETS, (index.actions() + 1L) * Long.BYTES);
            arrays.want(UmbFormat.NAMES, UmbArrays.ANY_SIZE);
        }
    }

    /** Each is a bit for every state, so they are not held together. An absent one is empty. */
    private void wantSets() throws FileFault {
        Set<String> taken = new HashSet<>();
        if (index.root().get("transition-system").get("#initial-states").countOr(1) > 0) {
            taken.add(Markers.INIT);
            sets.put(Markers.INIT, IntStream.empty());
        }
        wantSet(UmbFormat.INITIAL, Markers.INIT);
        for (UmbIndex.Annotation set : index.annotations("aps")) {
            if (taken.add(set.name())) {
                sets.put(set.name(), IntStream.empty());
                wantSet(set.file("aps", "states"), set.name());
            }
        }
    }

    private void wantSet(String array, String name) {
        arrays.stream(array, UmbFormat.bytesOfBits(index.states()), bytes -> {
            BitSet members = BitSet.valueOf(bytes.readAllBytes()).get(0, index.states());
            if (!members.isEmpty()) {
                sets.put(name, members.stream());
            }
        });
    }

    private void wantRewards(List<UmbIndex.Annotation> structures, int chosen, boolean others) throws FileFault {
        for (int each = 0; each < structures.size(); each++) {
            try {
                new UmbRewards(index, structures.get(each)).want(arrays, others || each == chosen);
            } catch (FileFault fault) {
                // The fault of any other comes again when its rewards are built.
                if (each == chosen) {
                    throw fault;
                }
            }
        }
    }

    private void readChoices(ChoiceTable table, double sumTolerance) throws FileFault {
        MemorySegment probabilities = arrays.require(UmbFormat.PROBABILITIES);
        UmbArrays.Ranges choices = arrays.ranges(UmbFormat.CHOICES, index.states(), index.choices());
        UmbArrays.Ranges branches = arrays.ranges(UmbFormat.BRANCHES, index.choices(), index.branches());
        List<String> names = actionNames();
        NumberType type = index.probabilities();
        MemorySegment targets = arrays.get(UmbFormat.TARGETS).orElse(null);
        MemorySegment actions = arrays.get(UmbFormat.ACTIONS).orElse(null);
        for (int state = 0; state < index.states(); state++) {
            for (int choice = choices.start(state); choice < choices.start(state + 1); choice++) {
                if (branches.start(choice) == branches.start(choice + 1)) {
                    throw arrays.error(UmbFormat.BRANCHES, "gives a choice of state " + state + " no branches");
                }
                int action = actions == null ? 0 : actions.getAtIndex(UmbArrays.INT, choice);
                table.addChoice(state, actionName(action, names), 0);
                double exitRate = exitRate(state);
                double sum = 0;
                for (int branch = branches.start(choice); branch < branches.start(choice + 1); branch++) {
                    long target = targets == null ? 0 : targets.getAtIndex(UmbArrays.LONG, branch);
                    int next = checked(UmbFormat.TARGETS, target, index.states());
                    double probability = type.lower(probabilities, branch);
                    sum += probability;
                    if (type.interval()) {
                        table.addInterval(next, probability, type.upper(probabilities, branch));
                    } else if (index.exitRates().isPresent()) {
                        table.addRate(next, exitRate * probability);
                    } else {
                        table.addTransition(next, probability);
                    }
                }
                // Rates may have any sum, so no builder would notice.
                if (exitRate != 0
                        && !Distributions.sumsToOne(
                                sum, branches.start(choice + 1) - branches.start(choice), sumTolerance)) {
                    throw arrays.error(
                            UmbFormat.PROBABILITIES,
                            "gives a choice of state " + state + " probabilities that sum to " + sum + ", not 1");
                }
            }
        }
    }

    /** 0 in discrete time, and where the array is absent. */
    private double exitRate(int state) {
        NumberType type = index.exitRates().orElse(null);
        MemorySegment rates =
                type == null ? null : arrays.get(UmbFormat.EXIT_RATES).orElse(null);
        return type == null || rates == null ? 0 : type.lower(rates, state);
    }

    private int checked(String array, long entry, int count) throws FileFault {
        if (entry < 0 || entry >= count) {
            throw arrays.error(
                    array, "holds " + Long.toUnsignedString(entry) + ", which is not from 0 to " + (count - 1));
        }
        return (int) entry;
    }

    private String actionName(int action, List<String> names) throws FileFault {
        if (index.actions() == 0) {
            return "";
        }
        checked(UmbFormat.ACTIONS, Integer.toUnsignedLong(action), index.actions());
        return names.isEmpty() ? Integer.toString(action) : names.get(action);
    }

    private List<String> actionNames() throws FileFault {
        List<String> names = new ArrayList<>();
        if (arrays.get(UmbFormat.NAME_OFFSETS).isPresent()) {
            MemorySegment text = arrays.require(UmbFormat.NAMES);
            UmbArrays.Ranges ranges = arrays.ranges(UmbFormat.NAME_OFFSETS, index.actions(), text.byteSize());
            for (int action = 0; action < index.actions(); action++) {
                MemorySegment name =
                        text.asSlice(ranges.start(action), ranges.start(action + 1) - ranges.start(action));
                try {
                    names.add(StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(name.asByteBuffer())
                            .toString());
                } catch (CharacterCodingException e) {
                    throw arrays.error(UmbFormat.NAMES, "is not valid UTF-8");
                }
            }
        }
        return names;
    }
}
