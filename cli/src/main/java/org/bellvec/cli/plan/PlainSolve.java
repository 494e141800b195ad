package org.bellvec.cli.plan;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the everyday forms of {@code solve}, since starting picocli takes longer than all the rest of a small one. It
 * declines whatever is unusual or wrong, so picocli alone defines the syntax and words the errors.
 */
public final class PlainSolve {
    private PlainSolve() {}

    public static Optional<SolveCommand> parse(String... args) {
        if (args.length == 0 || !args[0].equals("solve")) {
            return Optional.empty();
        }
        SolveCommand command = new SolveCommand();
        command.modelArguments.owner = command;
        Deque<String> words = new ArrayDeque<>(Arrays.asList(args).subList(1, args.length));
        Set<String> given = new LinkedHashSet<>();
        try {
            while (!words.isEmpty()) {
                String word = words.pop();
                String[] parts = word.startsWith("-") ? word.split("=", 2) : new String[] {"", word};
                boolean taken = given.add(parts[0])
                        && (setFlag(command, word)
                                || setValue(
                                        command,
                                        parts[0],
                                        parts.length > 1 ? parts[1] : Objects.requireNonNullElse(words.poll(), "")));
                if (!taken) {
                    return Optional.empty();
                }
            }
        } catch (IllegalArgumentException badValue) {
            return Optional.empty();
        }
        command.givenOptions = List.copyOf(given);
        return given.contains("") && !command.clusterArguments.isWanted() ? Optional.of(command) : Optional.empty();
    }

    private static boolean setFlag(SolveCommand command, String name) {
        switch (name) {
            case "--json" -> command.json = true;
            case "--minimize" -> command.criterionArguments.minimize = true;
            case "--total" -> command.criterionArguments.total = true;
            case "--average" -> command.criterionArguments.average = true;
            default -> {
                return false;
            }
        }
        return true;
    }

    /** The model is the value without a name. */
    private static boolean setValue(SolveCommand command, String name, String value) {
        if (value.isEmpty() || value.startsWith("-")) {
            return false;
        }
        switch (name) {
            case "" -> command.modelName = value;
            case "--discount" -> command.criterionArguments.discounts.add(Double.valueOf(value));
            case "--horizon" -> command.criterionArguments.horizon = Integer.valueOf(value);
            case "--until" -> command.criterionArguments.until.add(value);
            case "--reach" -> command.criterionArguments.reach.add(value);
            case "--tolerance" -> command.solver.tolerance = Double.valueOf(value);
            case "--threads" -> command.machine.threads = Integer.parseInt(value);
            case "--start" -> command.modelArguments.start = value;
            case "--const" -> command.modelArguments.prism.constants.add(value);
            case "--property" -> command.property = value;
            case "--properties" -> command.properties = Path.of(value);
            case "--out" -> command.out = Path.of(value);
            default -> {
                return false;
            }
        }
        return true;
    }
}
