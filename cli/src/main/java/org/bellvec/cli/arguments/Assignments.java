package org.bellvec.cli.arguments;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the options that take NAME=VALUE,... */
public final class Assignments {
    /** A comma can be part of a column's name, so only one before another key separates. */
    private static final Pattern NEXT_COLUMN = Pattern.compile(",(?=[^,=]*+=)");

    /** A value may have commas of its own, as in max(2,3). */
    private static final Pattern NEXT_CONSTANT = Pattern.compile(",(?![^(]*\\))");

    private Assignments() {}

    public static Map<String, String> columns(List<String> words) {
        return read(
                words.stream().flatMap(NEXT_COLUMN::splitAsStream),
                "--columns takes state=NAME,action=NAME,..., each once");
    }

    static Map<String, String> constants(List<String> words) {
        return read(
                words.stream().flatMap(NEXT_CONSTANT::splitAsStream).filter(item -> !item.isBlank()),
                "--const takes NAME=VALUE,..., each name once and with a decimal point");
    }

    private static Map<String, String> read(Stream<String> items, String usage) {
        Map<String, String> values = new HashMap<>();
        for (String item : items.toList()) {
            String[] parts = item.split("=", 2);
            if (parts.length < 2 || parts[1].isBlank() || values.put(parts[0].strip(), parts[1].strip()) != null) {
                throw new IllegalArgumentException(usage + ", and not '" + item + "'");
            }
        }
        return values;
    }
}
