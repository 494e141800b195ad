package org.bellvec.io.table;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column that a reader looks for by name. Letter case, spaces, hyphens and underscores do not count.
 *
 * @param name what messages call it
 * @param ranks sets of keys. A later set counts only if the header has no name from an earlier one.
 */
public record Column(String name, boolean required, List<Set<String>> ranks) {
    private static final Pattern IGNORED = Pattern.compile("[\\h_-]");
    private static final Pattern WORD_BREAK = Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})");

    public static Column required(String... names) {
        return new Column(names[0], true, List.of(keys(names)));
    }

    public static Column optional(String... names) {
        return required(names).asOptional();
    }

    public Column asOptional() {
        return new Column(name, false, ranks);
    }

    public Column asRequired() {
        return new Column(name, true, ranks);
    }

    /** Adds names that could also mean something else, beside one of the earlier ones. */
    public Column orElse(String... names) {
        return new Column(
                name,
                required,
                Stream.concat(ranks.stream(), Stream.of(keys(names))).toList());
    }

    /** Puts a name before all others. */
    public Column preferring(String own) {
        return new Column(
                name,
                required,
                Stream.concat(Stream.of(keys(own)), ranks.stream()).toList());
    }

    /** Gives up names that other columns have taken. */
    public Column without(Collection<String> taken) {
        Set<String> gone = keys(taken.toArray(String[]::new));
        return new Column(
                name,
                required,
                ranks.stream()
                        .map(rank ->
                                rank.stream().filter(key -> !gone.contains(key)).collect(Collectors.toSet()))
                        .toList());
    }

    public boolean matches(String header) {
        return fieldsIn(List.of(header)).length > 0;
    }

    /** The positions of its best names in a header. */
    int[] fieldsIn(List<String> header) {
        for (Set<String> rank : ranks) {
            int[] fields = IntStream.range(0, header.size())
                    .filter(field -> rank.contains(key(header.get(field))))
                    .toArray();
            if (fields.length > 0) {
                return fields;
            }
        }
        return new int[0];
    }

    private static Set<String> keys(String... names) {
        return Stream.of(names).map(Column::key).collect(Collectors.toSet());
    }

    /** A header's words in lower case, whether marks or capitals divide them. */
    public static List<String> words(String header) {
        return WORD_BREAK
                .splitAsStream(header)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    public static String key(String header) {
        return IGNORED.matcher(header.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
