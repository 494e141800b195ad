package org.bellvec.io.umb;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.bellvec.common.Version;
import org.bellvec.io.binary.BinaryOutput;
import org.bellvec.io.format.Losses;
import org.bellvec.io.format.MarkerWriter;
import org.bellvec.io.format.Markers;
import org.bellvec.io.format.PlainRows;
import org.bellvec.io.format.TarOutput;
import org.bellvec.io.format.WrittenRewards;
import org.bellvec.model.Model;
import org.bellvec.runtime.AtomicFile;

/**
 * Writes a model as UMB in gzip. Each array is a pass over the rows. Continuous time is written uniformised, since UMB has one exit
 * rate for all of a state's choices.
 */
final class UmbWriter {
    @FunctionalInterface
    private interface Array {
        void writeTo(BinaryOutput out) throws IOException;
    }

    /** Where a structure's rewards are. PRISM takes those of states for rates, and those of choices for decision processes. */
    private enum Place {
        STATES,
        CHOICES,
        BRANCHES;

        String entities() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Model model;
    private final List<Place> places;
    private final PlainRows rows;
    private final List<String> rewardNames;
    private final List<String> sets;
    private final List<byte[]> actionNames;

    /** How many choices or branches the pass has seen. */
    private long passed;

    private int lastState;

    private UmbWriter(Model model, PlainRows rows, WrittenRewards rewards) {
        rewardNames = rewards.names();
        this.model = model;
        this.rows = rows;
        places = IntStream.range(0, rewardNames.size())
                .mapToObj(view -> rows.hasIntervals() && rows.rewardsVary(view)
                        ? Place.BRANCHES
                        : paysByTimeInState(rewards.views().get(view)) ? Place.STATES : Place.CHOICES)
                .toList();
        sets = model.stateSets().names().stream()
                .filter(name -> !name.equals(Markers.INIT))
                .toList();
        actionNames = IntStream.range(0, model.actions())
                .mapToObj(action -> model.actionLabels().name(action).getBytes(StandardCharsets.UTF_8))
                .toList();
    }

    private static boolean paysByTimeInState(Model view) {
        return view.uniformRate().isPresent()
                && IntStream.range(0, view.states())
                        .allMatch(state -> IntStream.range(1, view.actionCount(0, state))
                                .allMatch(slot -> view.reward(0, state, view.action(0, state, slot))
                                        == view.reward(0, state, view.action(0, state, 0))));
    }

    static List<String> write(Path file, Model model) throws IOException {
        WrittenRewards rewards = new WrittenRewards(model, name -> name, true);
        PlainRows rows = new PlainRows(model, rewards.views(), "UMB");
        UmbWriter writer = new UmbWriter(model, rows, rewards);
        AtomicFile.write(file, out -> {
            if (AtomicFile.isGzip(file)) {
                writer.writeArchive(out);
            } else {
                GZIPOutputStream zipped = new GZIPOutputStream(out, 1 << 16);
                writer.writeArchive(zipped);
                zipped.finish();
            }
        });
        List<String> notes = rows.notes();
        notes.addAll(rewards.notes());
        model.uniformRate()
                .ifPresent(rate -> notes.add("self-loops give every state the exit rate " + rate
                        + (writer.places.contains(Place.CHOICES) ? ", and choices pay at those events" : "")));
        if (writer.places.contains(Place.BRANCHES)) {
            notes.add("rewards that differ by next state are on the branches, where PRISM does not read them");
        }
        Losses.noteNamesAndStart(model, notes);
        return notes;
    }

    private void writeArchive(OutputStream stream) throws IOException {
        TarOutput tar = new TarOutput(stream);
        tar.add(UmbFormat.INDEX, this::writeIndex);
        add(tar, UmbFormat.CHOICES, (rows.states() + 1L) * Long.BYTES, this::writeChoiceRanges);
        addSet(tar, UmbFormat.INITIAL, Losses.startStates(model));
        add(tar, UmbFormat.BRANCHES, (rows.rows() + 1) * Long.BYTES, this::writeBranchRanges);
        add(
                tar,
                UmbFormat.TARGETS,
                rows.entries() * Long.BYTES,
                out -> rows.forEach((_, _, row) -> {
                    for (int i = 0; i < row.size(); i++) {
                        out.putLong(row.successor(i));
                    }
                }));
        add(
                tar,
                UmbFormat.PROBABILITIES,
                rows.entries() * Double.BYTES * (rows.hasIntervals() ? 2 : 1),
                this::writeProbabilities);
        if (model.uniformRate().isPresent()) {
            add(tar, UmbFormat.EXIT_RATES, (long) rows.states() * Double.BYTES, this::writeExitRates);
        }
        add(
                tar,
                UmbFormat.ACTIONS,
                rows.rows() * Integer.BYTES,
                out -> rows.forEach((_, action, _) -> out.putInt(action)));
        add(tar, UmbFormat.NAME_OFFSETS, (actionNames.size() + 1L) * Long.BYTES, this::writeNameRanges);
        tar.add(UmbFormat.NAMES, out -> {
            for (byte[] name : actionNames) {
                out.write(name);
            }
        });
        for (int set = 0; set < sets.size(); set++) {
            addSet(tar, UmbFormat.annotationFile("aps", setId(set), "states"), rows.members(sets.get(set)));
        }
        for (int view = 0; view < rewardNames.size(); view++) {
            addRewards(tar, view);
        }
        AtomicFile.Content markers =
                out -> new MarkerWriter(model, rows, out).start().finish(model.actionLabels()::name);
        long size = TarOutput.sizeOf(markers);
        if (size > 0) {
            tar.add(UmbFormat.MARKERS, size, markers);
        }
        tar.finish();
    }

    private void writeProbabilities(BinaryOutput out) throws IOException {
        rows.forEach((_, _, row) -> {
            for (int i = 0; i < row.size(); i++) {
                if (row.hasIntervals()) {
                    out.putDouble(row.lower(i)).putDouble(row.upper(i));
                } else {
                    out.putDouble(row.probability(i));
                }
            }
        });
    }

    private void writeExitRates(BinaryOutput out) throws IOException {
        for (int state = 0; state < rows.states(); state++) {
            out.putDouble(model.uniformRate().orElseThrow());
        }
    }

    private void addRewards(TarOutput tar, int view) throws IOException {
        Place place = places.get(view);
        long count = switch (place) {
            case STATES -> rows.states();
            case CHOICES -> rows.rows();
            case BRANCHES -> rows.entries();
        };
        add(
                tar,
                UmbFormat.annotationFile("rewards", rewardId(view), place.entities()),
                count * Double.BYTES,
                out -> rows.forEach((state, _, row) -> {
                    if (place == Place.BRANCHES) {
                        for (int i = 0; i < row.size(); i++) {
                            out.putDouble(row.reward(view, i));
                        }
                    } else if (place == Place.CHOICES) {
                        out.putDouble(row.reward(view) / model.uniformRate().orElse(1));
                    } else if (state != lastState) {
                        out.putDouble(row.reward(view));
                    }
                    lastState = state;
                }));
    }

    private static String rewardId(int view) {
        return view == 0 ? "reward" : "reward-" + view;
    }

    /** An identifier is a folder's name, so the user's text goes in the alias. */
    private static String setId(int set) {
        return "set-" + set;
    }

    private void add(TarOutput tar, String name, long size, Array array) throws IOException {
        passed = 0;
        lastState = -1;
        tar.add(name, size, stream -> {
            BinaryOutput out = new BinaryOutput(stream);
            array.writeTo(out);
            out.flush();
        });
    }

    private void addSet(TarOutput tar, String name, IntStream members) throws IOException {
        BitSet states = new BitSet();
        members.forEach(states::set);
        int size = (int) UmbFormat.bytesOfBits(rows.states());
        tar.add(name, size, out -> out.write(Arrays.copyOf(states.toByteArray(), size)));
    }

    private void writeChoiceRanges(BinaryOutput out) throws IOException {
        rows.forEach((state, _, _) -> {
            if (state != lastState) {
                out.putLong(passed);
            }
            lastState = state;
            passed++;
        });
        out.putLong(passed);
    }

    private void writeBranchRanges(BinaryOutput out) throws IOException {
        rows.forEach((_, _, row) -> {
            out.putLong(passed);
            passed += row.size();
        });
        out.putLong(passed);
    }

    private void writeNameRanges(BinaryOutput out) throws IOException {
        for (byte[] name : actionNames) {
            out.putLong(passed);
            passed += name.length;
        }
        out.putLong(passed);
    }

    private void writeIndex(OutputStream out) throws IOException {
        try (JsonGenerator json =
                new JsonFactory().createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
            json.writeStartObject();
            json.writeNumberField("format-version", UmbFormat.VERSION);
            json.writeNumberField("format-revision", 0);
            json.writeObjectFieldStart("file-data");
            json.writeStringField("tool", "bellvec");
            json.writeStringField("tool-version", Version.current());
            json.writeEndObject();
            writeSystem(json);
            json.writeObjectFieldStart("annotations");
            if (!sets.isEmpty()) {
                json.writeObjectFieldStart("aps");
                for (int set = 0; set < sets.size(); set++) {
                    writeAnnotation(json, setId(set), sets.get(set), "states", "bool");
                }
                json.writeEndObject();
            }
            json.writeObjectFieldStart("rewards");
            for (int view = 0; view < rewardNames.size(); view++) {
                writeAnnotation(
                        json,
                        rewardId(view),
                        rewardNames.get(view),
                        places.get(view).entities(),
                        "double");
            }
            json.writeEndObject();
            json.writeEndObject();
            json.writeEndObject();
        }
    }

    private void writeSystem(JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("transition-system");
        json.writeStringField("time", model.uniformRate().isPresent() ? "stochastic" : "discrete");
        // Model checkers read few decision processes in continuous time, so a chain says that it is one.
        json.writeNumberField("#players", model.uniformRate().isPresent() && rows.rows() == rows.states() ? 0 : 1);
        json.writeNumberField("#states", rows.states());
        json.writeNumberField("#initial-states", model.start().size());
        json.writeNumberField("#choices", rows.rows());
        json.writeNumberField("#choice-actions", actionNames.size());
        json.writeNumberField("#branches", rows.entries());
        json.writeNumberField("#branch-actions", 0);
        json.writeNumberField("#observations", 0);
        writeType(json, "branch-probability-type", rows.hasIntervals() ? "double-interval" : "double");
        if (model.uniformRate().isPresent()) {
            writeType(json, "exit-rate-type", "double");
        }
        json.writeEndObject();
    }

    private static void writeAnnotation(JsonGenerator json, String id, String alias, String entities, String type)
            throws IOException {
        json.writeObjectFieldStart(id);
        json.writeStringField("alias", alias);
        json.writeArrayFieldStart("applies-to");
        json.writeString(entities);
        json.writeEndArray();
        writeType(json, "type", type);
        json.writeEndObject();
    }

    private static void writeType(JsonGenerator json, String key, String type) throws IOException {
        json.writeObjectFieldStart(key);
        json.writeStringField("type", type);
        json.writeNumberField("size", type.equals("bool") ? 1 : type.equals("double") ? Double.SIZE : 2 * Double.SIZE);
        json.writeEndObject();
    }
}
