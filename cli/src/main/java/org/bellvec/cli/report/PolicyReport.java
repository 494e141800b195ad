package org.bellvec.cli.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bellvec.io.StandalonePolicy;
import org.bellvec.model.Labels;
import org.jspecify.annotations.Nullable;

/** Describes a {@code .policy} file. */
public final class PolicyReport {
    private static final int NAMES_SHOWN = 8;

    private PolicyReport() {}

    public static void describe(Path file, Report report) throws IOException {
        StandalonePolicy policy = StandalonePolicy.read(file);
        int states = policy.stateLabels().size();
        int actions = policy.actionLabels().size();
        Integer steps = policy.steps().isPresent() ? policy.steps().getAsInt() : null;
        long bytes = Files.size(file);
        report.field("file", file.toString())
                .field("states", states)
                .field("actions", actions)
                .field("steps", steps)
                .field("deterministic", policy.isDeterministic())
                .field("criterion", policy.criterion().isEmpty() ? null : policy.criterion())
                .field("bytes", bytes)
                .line("Policy", file + ": " + Words.count(states, "state") + ", " + Words.count(actions, "action"))
                .line("Steps", steps == null ? "the same at every step" : Words.count(steps, "step"))
                .line("Choices", policy.isDeterministic() ? "deterministic" : "random");
        if (!policy.criterion().isEmpty()) {
            report.line("Criterion", policy.criterion());
        }
        report.line("File size", Words.count(bytes, "byte")).row("part of", "name", "points", "which are");
        describe("state", policy.stateParts(), report);
        describe("action", policy.actionParts(), report);
    }

    private static void describe(String kind, List<Labels.Part> parts, Report report) {
        List<Map<String, @Nullable Object>> objects = new ArrayList<>();
        for (Labels.Part part : parts) {
            Labels points = part.labels();
            Report one = new Report().field("name", part.name()).field("points", points.size());
            String which;
            if (points.size() > 0 && (points.areNumbers() || points.isNumbered())) {
                one.field("lowest", points.number(0)).field("highest", points.number(points.size() - 1));
                which = points.name(0) + " to " + points.name(points.size() - 1);
            } else {
                List<String> names =
                        IntStream.range(0, points.size()).mapToObj(points::name).toList();
                one.field("names", names);
                which = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)))
                        + (names.size() > NAMES_SHOWN ? ", ..." : "");
            }
            objects.add(one.fields());
            report.row(kind, part.name(), Integer.toString(points.size()), which);
        }
        report.field(kind + "Parts", objects);
    }
}
