package org.bellvec.cli.arguments;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bellvec.common.Parameters;

/** A MODEL argument that gives parameters several values, such as {@code Fleet.java:setup=20/40/60}, as its combinations. */
public record ParameterSweep(List<Point> points) {
    private static final Pattern PROBLEM = Pattern.compile("(?s)(.*\\.java)(:[^\\\\]*)");

    /**
     * One combination.
     *
     * @param model the argument that names it alone
     * @param values those of the swept parameters, as they were written
     */
    public record Point(String model, Map<String, String> values) {
        /** Such as {@code setup=20}. */
        public String name() {
            return values.entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + entry.getValue())
                    .collect(Collectors.joining(","));
        }
    }

    /** A provider's parameter may be the path of a file. */
    static Optional<ParameterSweep> ofBuiltIn(String argument) {
        Parameters parameters = Parameters.parse(argument);
        boolean hasPath = settings(parameters).values().stream()
                .anyMatch(value -> value.contains("/") && new File(value).exists());
        return hasPath ? Optional.empty() : of(parameters.name(), parameters);
    }

    /** A folder may have a name that looks like a problem with its parameters, so a real path comes first. */
    static Optional<ParameterSweep> ofProblemFile(Path folder, String argument) {
        Matcher parts = PROBLEM.matcher(argument);
        if (!parts.matches()
                || !parts.group(2).contains("=")
                || ProblemFile.isNamedBy(argument)
                || exists(folder, argument)) {
            return Optional.empty();
        }
        return of(parts.group(1), Parameters.parse("the problem" + parts.group(2)));
    }

    private static boolean exists(Path folder, String name) {
        try {
            return Files.exists(folder.resolve(name));
        } catch (InvalidPathException onWindows) {
            return false;
        }
    }

    private static Optional<ParameterSweep> of(String source, Parameters parameters) {
        Map<String, String> swept = settings(parameters);
        swept.values().removeIf(value -> !value.contains("/"));
        if (swept.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new ParameterSweep(parameters.sweep().stream()
                .map(one -> {
                    Map<String, String> values = settings(one);
                    values.keySet().retainAll(swept.keySet());
                    return new Point(
                            source + one.toString().substring(one.name().length()), values);
                })
                .toList()));
    }

    private static Map<String, String> settings(Parameters parameters) {
        Map<String, String> settings = new LinkedHashMap<>();
        String text = parameters.toString();
        for (String setting : text.substring(text.indexOf(':') + 1).split(",", -1)) {
            String[] parts = setting.split("=", 2);
            if (parts.length == 2) {
                settings.put(parts[0], parts[1]);
            }
        }
        return settings;
    }

    /** The swept parameters. The last changes fastest. */
    public List<String> keys() {
        return List.copyOf(points.getFirst().values.keySet());
    }

    public List<String> models() {
        return points.stream().map(Point::model).toList();
    }
}
