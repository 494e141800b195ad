package org.bellvec.runtime;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds a label that may be another misspelt: the same number, or the same text up to case, spacing, invisible marks, Unicode form
 * and a final mark of punctuation. */
public final class Lookalikes {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,100}[.,]?\\d{0,100}|[.,]\\d{1,100})([eE][+-]?\\d{1,4})?");

    private static final Pattern SPACES = Pattern.compile("\\h+");

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\p{Cc}&&\\H]");

    private static final String FINAL_MARKS = ".,;:!?";

    /** Shorter words, and codes such as UUDU, often differ by one letter on purpose. */
    private static final int FEWEST_DISTINCT_LETTERS = 3;

    /** Each row lies half a key to the right of the one above. */
    private static final List<String> KEYBOARD = List.of("qwertyuiop", "asdfghjkl", "zxcvbnm");

    private static final Pattern ROMAN_NUMERAL = Pattern.compile("(?i).*(?<!\\p{L})[ivx]+");

    private static final int MOST_CHARACTERS_SHOWN = 3;

    private static final int MOST_DIGITS_WRITTEN_OUT = 100;

    public record Pair(int suspect, int other) {}

    private Lookalikes() {}

    /** Any two of the labels. One of them must differ from their essence, so labels in plain form are never stored. */
    public static Optional<Pair> find(int size, IntFunction<String> label) {
        return find(size, label, id -> !essence(label.apply(id)).equals(label.apply(id)));
    }

    /** Two labels of which one is a suspect. */
    public static Optional<Pair> find(int size, IntFunction<String> label, IntPredicate isSuspect) {
        Map<String, Integer> suspects = new HashMap<>();
        for (int id = 0; id < size; id++) {
            if (isSuspect.test(id)) {
                suspects.putIfAbsent(essence(label.apply(id)), id);
            }
        }
        for (int id = 0; id < size && !suspects.isEmpty(); id++) {
            int suspect = suspects.getOrDefault(essence(label.apply(id)), id);
            if (suspect != id) {
                return Optional.of(new Pair(suspect, id));
            }
        }
        return Optional.empty();
    }

    /**
     * Whether one text could be a slip of the keys for the other: within a word, two characters are swapped, or one after the first is
     * added, dropped or replaced by a neighbouring key. Numerals and a capital that ends a word, as in serveA, tell labels apart on
     * purpose.
     */
    public static boolean isSlip(String first, String second) {
        int shorter = Math.min(first.length(), second.length());
        String longer = first.length() == shorter ? second : first;
        if (longer.length() - shorter > 1) {
            return false;
        }
        int from = 0;
        int tail = 0;
        while (from < shorter && first.charAt(from) == second.charAt(from)) {
            from++;
        }
        while (from + tail < shorter
                && first.charAt(first.length() - 1 - tail) == second.charAt(second.length() - 1 - tail)) {
            tail++;
        }
        String one = first.substring(from, first.length() - tail);
        String other = second.substring(from, second.length() - tail);
        String edit = one + other;
        char before = from == 0 ? ' ' : longer.charAt(from - 1);
        boolean isSwap = one.length() == 2
                && new StringBuilder(other).reverse().toString().equals(one);
        boolean isOneKey = Character.isLetter(before)
                && (edit.length() == 1 || (edit.length() == 2 && areNeighbours(edit.charAt(0), edit.charAt(1))));
        return (isSwap || isOneKey)
                && edit.chars()
                        .noneMatch(c ->
                                Character.isDigit(c) || (Character.isUpperCase(c) && Character.isLowerCase(before)))
                && !(tail == 0 && ROMAN_NUMERAL.matcher(longer).matches())
                && longer.chars().filter(Character::isLetter).distinct().count() >= FEWEST_DISTINCT_LETTERS;
    }

    /** Two marks count too, such as a space and an underscore. */
    private static boolean areNeighbours(char one, char other) {
        for (int row = 0; row < KEYBOARD.size(); row++) {
            for (int second = Math.max(0, row - 1); second < Math.min(KEYBOARD.size(), row + 2); second++) {
                int at = KEYBOARD.get(row).indexOf(Character.toLowerCase(one));
                int secondAt = KEYBOARD.get(second).indexOf(Character.toLowerCase(other));
                if (at >= 0 && secondAt >= 0) {
                    return Math.abs(2 * (at - secondAt) + row - second) <= 2;
                }
            }
        }
        return !Character.isLetter(one) && !Character.isLetter(other);
    }

    /** Names the characters in which two such labels differ, if a reader could not tell by looking. */
    public static Optional<String> hiddenDifference(String first, String second) {
        int[] one = first.codePoints().toArray();
        int[] other = second.codePoints().toArray();
        int from = 0;
        int tail = 0;
        int shorter = Math.min(one.length, other.length);
        while (from < shorter && Character.toLowerCase(one[from]) == Character.toLowerCase(other[from])) {
            from++;
        }
        while (from + tail < shorter
                && Character.toLowerCase(one[one.length - 1 - tail])
                        == Character.toLowerCase(other[other.length - 1 - tail])) {
            tail++;
        }
        int[] onlyInOne = Arrays.copyOfRange(one, from, one.length - tail);
        int[] onlyInOther = Arrays.copyOfRange(other, from, other.length - tail);
        if (IntStream.concat(IntStream.of(onlyInOne), IntStream.of(onlyInOther)).allMatch(c -> c > ' ' && c <= '~')) {
            return Optional.empty();
        }
        return Optional.of("the first has " + named(onlyInOne) + " where the second has " + named(onlyInOther));
    }

    private static String named(int[] characters) {
        if (characters.length == 0) {
            return "nothing";
        }
        return IntStream.of(characters)
                        .limit(MOST_CHARACTERS_SHOWN)
                        .mapToObj(c -> String.format(
                                        Locale.ROOT, "U+%04X %s", c, Objects.toString(Character.getName(c), ""))
                                .strip())
                        .collect(Collectors.joining(", "))
                + (characters.length > MOST_CHARACTERS_SHOWN ? ", ..." : "");
    }

    private static String essence(String label) {
        String plain = plain(label);
        int last = plain.length() - 1;
        boolean marked = last > 0
                && FINAL_MARKS.indexOf(plain.charAt(last)) >= 0
                && Character.isLetterOrDigit(plain.charAt(last - 1));
        return marked ? plain.substring(0, last) : plain;
    }

    /** Most labels are plain already, and skip the patterns, which would cost a microsecond each. */
    private static String plain(String label) {
        if (!label.startsWith("0") && isWithin(label, '0', '9')) {
            return label;
        }
        // Every character of a number lies from '+' to 'e', and most words have one beyond.
        if (isWithin(label, '+', 'e') && NUMBER.matcher(label).matches()) {
            BigDecimal number = new BigDecimal(label.replace(',', '.')).stripTrailingZeros();
            return Math.abs(number.scale()) <= MOST_DIGITS_WRITTEN_OUT ? number.toPlainString() : number.toString();
        }
        if (isWithin(label, ' ', '~') && !label.contains("  ")) {
            return label.strip().toLowerCase(Locale.ROOT);
        }
        String visible = Normalizer.normalize(INVISIBLE.matcher(label).replaceAll(""), Normalizer.Form.NFKC);
        return SPACES.matcher(visible).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    }

    private static boolean isWithin(String label, char lowest, char highest) {
        for (int i = 0; i < label.length(); i++) {
            if (label.charAt(i) < lowest || label.charAt(i) > highest) {
                return false;
            }
        }
        return true;
    }
}
