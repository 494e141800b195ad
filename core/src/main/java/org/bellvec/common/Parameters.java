package org.bellvec.common;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A name with settings, written {@code NAME} or {@code NAME:key=value,...}, such as {@code grid:size=16}. Names and keys
 * ignore letter case. Every failure is an {@link IllegalArgumentException} that names the key. Immutable.
 */
public final class Parameters {
    private final String name;
    private final Map<String, String> values;

    private Parameters(String name, Map<String, String> values) {
        this.name = name;
        this.values = Collections.unmodifiableMap(values);
    }

    /** Reads {@code NAME} or {@code NAME:key=value,...}. */
    public static Parameters parse(String text) {
        Map<String, String> values = new LinkedHashMap<>();
        int colon = text.indexOf(':');
        for (String setting :
                colon < 0 ? new String[0] : text.substring(colon + 1).split(",", -1)) {
            if (setting.isBlank()) {
                continue;
            }
            int equals = setting.indexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException(text + ": write '" + setting.strip() + "' as key=value");
            }
            String key = normalized(setting.substring(0, equals));
            if (values.put(key, setting.substring(equals + 1).strip()) != null) {
                throw new IllegalArgumentException(text + ": '" + key + "' is given twice");
            }
        }
        return new Parameters(normalized(colon < 0 ? text : text.substring(0, colon)), values);
    }

    private static String normalized(String word) {
        return word.strip().toLowerCase(Locale.ROOT);
    }

    /** The name, in lower case. */
    public String name() {
        return name;
    }

    /** Refuses any key that is not in the list, and gives the list. */
    public void requireKeysAmong(List<String> keys) {
        for (String key : values.keySet()) {
            if (!keys.contains(key)) {
                throw new IllegalArgumentException(name + " has no key '" + key + "'. "
                        + (keys.isEmpty() ? "It takes none" : "Its keys are: " + String.join(", ", keys)));
            }
        }
    }

    /** Whether the key was given. */
    public boolean has(String key) {
        return values.containsKey(key);
    }

    /** The value of a key that must be given. */
    public String text(String key) {
        String value = values.get(key);
        if (value == null) {
            throw new IllegalArgumentException(name + " needs a value for '" + key + "': add " + key + "=...");
        }
        return value;
    }

    /** A count from 1 to 2³¹ − 1 that must be given. {@code 1e6} and {@code 1_000_000} are accepted. */
    public int count(String key) {
        long value = wholeNumber(key);
        if (value < 1 || value > Integer.MAX_VALUE) {
            throw invalid(key, "a whole number from 1 to " + Integer.MAX_VALUE);
        }
        return (int) value;
    }

    /** A count, or the fallback if the key is absent. */
    public int count(String key, int fallback) {
        return has(key) ? count(key) : fallback;
    }

    /** A finite number, if the key was given. */
    public OptionalDouble number(String key) {
        return has(key) ? OptionalDouble.of(finite(key, text(key))) : OptionalDouble.empty();
    }

    /** A finite number, or the fallback if the key is absent. */
    public double number(String key, double fallback) {
        return number(key).orElse(fallback);
    }

    /** Finite numbers that must be given, with {@code +} between them, as in {@code 1+2+0.5}. */
    public double[] numbers(String key) {
        return Arrays.stream(text(key).split("(?<![eE])\\+", -1))
                .mapToDouble(part -> finite(key, part.strip()))
                .toArray();
    }

    private double finite(String key, String digits) {
        try {
            double value = new BigDecimal(digits.replace("_", "")).doubleValue();
            if (Double.isFinite(value)) {
                return value;
            }
            throw invalid(key, "a finite number");
        } catch (NumberFormatException e) {
            throw invalid(key, "a number");
        }
    }

    /** One of an enum's constants, written like {@code per-step} for {@code PER_STEP}, or the fallback if the key is absent. */
    public <E extends Enum<E>> E choice(String key, E fallback) {
        if (!has(key)) {
            return fallback;
        }
        List<String> words = new ArrayList<>();
        for (E constant : fallback.getDeclaringClass().getEnumConstants()) {
            words.add(normalized(constant.name()).replace('_', '-'));
            if (words.getLast().equals(normalized(text(key)).replace('_', '-'))) {
                return constant;
            }
        }
        throw invalid(key, "one of " + String.join(", ", words));
    }

    /** The whole number under {@code seed}, or 1. */
    public long seed() {
        return has("seed") ? wholeNumber("seed") : 1;
    }

    private long wholeNumber(String key) {
        try {
            return new BigDecimal(text(key).replace("_", "")).longValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            throw invalid(key, "a whole number");
        }
    }

    private IllegalArgumentException invalid(String key, String expected) {
        return new IllegalArgumentException(name + ": '" + key + "' must be " + expected + ", not '" + text(key) + "'");
    }

    /**
     * Every combination of the values that {@code /} separates, as in {@code lock:length=5/10}, with the last key changing
     * fastest. More than 10,000 are refused.
     */
    public List<Parameters> sweep() {
        List<Parameters> combinations = List.of(new Parameters(name, Map.of()));
        for (Map.Entry<String, String> setting : values.entrySet()) {
            List<String> choices = List.of(setting.getValue().split("/", -1));
            if ((long) combinations.size() * choices.size() > 10_000) {
                throw new IllegalArgumentException(name + ": a sweep can have at most 10,000 combinations");
            }
            combinations = combinations.stream()
                    .flatMap(start -> choices.stream().map(choice -> start.with(setting.getKey(), choice.strip())))
                    .toList();
        }
        return combinations;
    }

    private Parameters with(String key, String value) {
        Map<String, String> more = new LinkedHashMap<>(values);
        more.put(key, value);
        return new Parameters(name, more);
    }

    /** The same text for the same settings, whatever their order and letter case, and however their numbers are spelt. */
    public String canonical() {
        Map<String, String> sorted = new TreeMap<>();
        values.forEach((key, value) -> sorted.put(
                key,
                value.matches("\\d*\\.?\\d+([eE][+-]?\\d{1,2})?")
                        ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                        : normalized(value)));
        return new Parameters(name, sorted).toString();
    }

    /** The text that {@link #parse} reads back. */
    @Override
    public String toString() {
        return values.isEmpty()
                ? name
                : values.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue())
                        .collect(Collectors.joining(",", name + ":", ""));
    }
}
