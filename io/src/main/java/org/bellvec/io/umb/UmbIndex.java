package org.bellvec.io.umb;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.TarInput;
import org.bellvec.runtime.Memory;

/** What {@code index.json} says of a model that can be read. Any other kind is refused by name. */
record UmbIndex(
        Json root,
        int states,
        int choices,
        int branches,
        int actions,
        NumberType probabilities,
        Optional<NumberType> exitRates) {
    private static final int LONGEST = 16 << 20;

    /** A named set of states, or a reward structure. Its name is its alias, if it has one. */
    record Annotation(String name, Json description) {
        String file(String group, String entities) {
            return UmbFormat.annotationFile(group, description.name(), entities);
        }

        List<String> entities() throws FileFault {
            if (description.get("probability-type").exists()) {
                throw description.error("is a distribution over values, which is not read");
            }
            List<String> entities = new ArrayList<>();
            for (Json entity : description.get("applies-to").elements()) {
                entities.add(entity.text());
            }
            if (entities.isEmpty() || !List.of("states", "choices", "branches").containsAll(entities)) {
                throw description.error("must apply to states, choices or branches");
            }
            return entities;
        }
    }

    /** The index is normally the first entry, but need not be. */
    static UmbIndex read(Path file) throws IOException {
        try (TarInput tar = TarInput.open(file, ProgressListener.NONE)) {
            while (tar.next()) {
                if (tar.name().equals(UmbFormat.INDEX)) {
                    if (tar.size() > LONGEST) {
                        throw new FileFault(file, UmbFormat.INDEX + " is past the limit of 16 MiB");
                    }
                    return of(Json.parse(file, tar.readAllBytes()));
                }
            }
        }
        throw new FileFault(file, "the archive has no " + UmbFormat.INDEX + ", so this is not a UMB file");
    }

    private static UmbIndex of(Json root) throws FileFault {
        int version = root.get("format-version").count();
        if (version != UmbFormat.VERSION) {
            throw new FileFault(root.file(), "it is in version " + version + " of UMB, and only version 1 is read");
        }
        Json system = root.get("transition-system");
        requireReadableKind(system);
        NumberType probabilities = NumberType.of(system.get("branch-probability-type"), "probabilities");
        boolean continuous = system.get("time").text().equals("stochastic");
        if (continuous && !system.get("exit-rate-type").exists()) {
            throw new FileFault(root.file(), "its time is stochastic, but it has no exit rates");
        }
        Optional<NumberType> exitRates =
                continuous ? Optional.of(NumberType.of(system.get("exit-rate-type"), "exit rates")) : Optional.empty();
        if (exitRates.isPresent()
                && (probabilities.interval() || exitRates.get().interval())) {
            throw new FileFault(root.file(), "it has intervals in continuous time, which are not read");
        }
        return new UmbIndex(
                root,
                (int) system.get("#states").whole(1, Memory.LONGEST_ARRAY - 1),
                (int) system.get("#choices").whole(1, Memory.LONGEST_ARRAY - 1),
                (int) system.get("#branches").whole(1, Memory.LONGEST_ARRAY - 1),
                system.get("#choice-actions").countOr(0),
                probabilities,
                exitRates);
    }

    private static void requireReadableKind(Json system) throws FileFault {
        String time = system.get("time").text();
        if (!time.equals("discrete") && !time.equals("stochastic")) {
            throw new FileFault(
                    system.file(),
                    "its time is " + FileFault.quoted(time)
                            + ". Discrete and stochastic time are read, and Markov automata are not");
        }
        if (system.get("#players").count() > 1) {
            throw new FileFault(system.file(), "it has several players, and games are not read");
        }
        if (system.get("#observations").countOr(0) > 0) {
            throw new FileFault(system.file(), "it has observations, and POMDPs are not read");
        }
        if (!system.get("branch-probability-type").exists()) {
            throw new FileFault(system.file(), "it has no probabilities, and plain transition systems are not read");
        }
    }

    List<Annotation> annotations(String group) throws FileFault {
        List<Annotation> annotations = new ArrayList<>();
        for (Json each : root.get("annotations").get(group).members()) {
            annotations.add(new Annotation(
                    each.get("alias").exists() ? each.get("alias").text() : each.name(), each));
        }
        return annotations;
    }

    int count(String entities) {
        return switch (entities) {
            case "states" -> states;
            case "choices" -> choices;
            default -> branches;
        };
    }
}
