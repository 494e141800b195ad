package org.bellvec.io.prism;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.Lines;
import org.bellvec.model.Labels;
import org.bellvec.model.StateSets;

/** Reads the named sets of states in {@code .lab}, and the states' own names in {@code .sta}. */
final class LabelFiles {
    private static final Pattern LABEL = Pattern.compile("\\G\\s*+(\\d++)=\"([^\"]*+)\"");
    private static final String DECLARATION = "#DECLARATION";
    private static final String END = "#END";

    private LabelFiles() {}

    static void readSets(Layout layout, StateSets.Builder into) throws IOException {
        Optional<Path> file = Layout.beside(layout.file(), layout.base() + ".lab");
        if (file.isEmpty()) {
            return;
        }
        try (Lines lines = Layout.open(file.get())) {
            Map<String, IntArrayList> sets = new LinkedHashMap<>();
            Map<String, IntArrayList> byKey = new HashMap<>();
            readHeader(lines)
                    .forEach((key, name) -> byKey.put(key, sets.computeIfAbsent(name, _ -> new IntArrayList(1))));
            while (lines.next()) {
                List<String> words = lines.words(":");
                int state = lines.index(words.isEmpty() ? "" : words.getFirst(), "state", layout.states());
                for (String key : words.subList(1, words.size())) {
                    IntArrayList set = byKey.get(key);
                    if (set == null) {
                        throw lines.error("the header has no label " + FileFault.quoted(key));
                    }
                    set.add(state);
                }
            }
            sets.forEach((name, members) -> into.put(name, members.intStream()));
        }
    }

    /** Each label under what the rows call it: its number for PRISM, and its name for Storm. */
    private static Map<String, String> readHeader(Lines lines) throws IOException {
        while (lines.nextRaw()) {
            if (lines.text().startsWith(DECLARATION)) {
                return readDeclaration(lines);
            }
            if (!lines.isComment() && !lines.text().isEmpty()) {
                if (!LABEL.matcher(lines.text()).replaceAll("").isEmpty()) {
                    break;
                }
                Map<String, String> names = new LinkedHashMap<>();
                LABEL.matcher(lines.text()).results().forEach(label -> names.put(label.group(1), label.group(2)));
                return names;
            }
        }
        throw lines.error("the header must name the labels, as in 0=\"init\" 1=\"goal\", or between " + DECLARATION
                + " and " + END);
    }

    private static Map<String, String> readDeclaration(Lines lines) throws IOException {
        Map<String, String> names = new LinkedHashMap<>();
        do {
            for (String word : lines.words("")) {
                if (word.equals(END)) {
                    return names;
                }
                if (!word.equals(DECLARATION)) {
                    names.put(word, word);
                }
            }
        } while (lines.nextRaw());
        throw lines.error(DECLARATION + " has no " + END);
    }

    /** The states' valuations, such as (1,0), if they are there. */
    static Labels readStateNames(Layout layout) throws IOException {
        Optional<Path> file = Layout.beside(layout.file(), layout.base() + ".sta");
        if (file.isEmpty()) {
            return Labels.numbered(layout.states());
        }
        try (Lines lines = Layout.open(file.get())) {
            Set<String> names = new LinkedHashSet<>();
            for (boolean header = true; lines.next(); header = false) {
                String prefix = names.size() + ":(";
                if (!header
                        && !(lines.text().startsWith(prefix)
                                && names.add(lines.text().substring(prefix.length() - 1)))) {
                    throw lines.error("expected " + prefix + "...), with values that no earlier state has");
                }
            }
            if (names.size() != layout.states()) {
                throw new FileFault(lines.file, "it lists " + names.size() + " of the " + layout.states() + " states");
            }
            return Labels.of(List.copyOf(names)).orNumbers();
        }
    }
}
