package org.bellvec.io.prism;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bellvec.io.format.Selection;
import org.bellvec.io.source.FileSource;
import org.bellvec.io.source.Lines;

/**
 * The reward files beside a transition file, by structure.
 *
 * @param chosen the index of the structure that the model pays, or −1
 */
record RewardStructures(List<String> names, List<List<Path>> files, int chosen) {
    private static final Pattern NAME = Pattern.compile("#\\s*+Reward structure:?\\s*+\"(.*)\"");
    private static final List<String> SUFFIXES = List.of(".srew", ".trew", ".state.rew", ".trans.rew");

    static RewardStructures find(Layout layout, Selection selection) throws IOException {
        List<List<Path>> structures = new ArrayList<>();
        List<String> names = new ArrayList<>();
        String base = layout.base();
        for (String stem : stems(layout)) {
            List<Path> files = filesOf(layout.file(), stem);
            // Beside a transition file of their own, they belong to another model.
            if (!files.isEmpty()
                    && (stem.equals(base)
                            || Layout.beside(layout.file(), stem + ".tra").isEmpty())) {
                structures.add(files);
                names.add(nameIn(files).orElse(stem.startsWith(base + ".") ? stem.substring(base.length() + 1) : stem));
            }
        }
        String named = selection.rewards().orElse("");
        if (!named.matches(".+\\.([st]rew|(state|trans)\\.rew)(\\.gz|\\.xz)?")) {
            return new RewardStructures(names, structures, selection.rewardsAmong(layout.file(), names));
        }
        Path file = FileSource.named(named, layout.file()).orElseThrow(() -> new NoSuchFileException(named));
        List<Path> files = filesOf(file, stem(file).orElse(""));
        for (int index = 0; index < structures.size(); index++) {
            if (Files.isSameFile(structures.get(index).getFirst(), files.getFirst())) {
                return new RewardStructures(names, structures, index);
            }
        }
        structures.add(files);
        names.add(nameIn(files).orElse(stem(file).orElse("")));
        return new RewardStructures(names, structures, names.size() - 1);
    }

    /** PRISM numbers its structures, as in robot2.srew. Storm's users name theirs, as in die.flips.trans.rew. */
    private static List<String> stems(Layout layout) throws IOException {
        String base = layout.base();
        List<String> stems = new ArrayList<>(List.of(base));
        for (int number = 1;
                number == 1 || !filesOf(layout.file(), base + number).isEmpty();
                number++) {
            stems.add(base + number);
        }
        if (layout.storm()) {
            try (Stream<Path> files = Files.list(layout.file().toAbsolutePath().resolveSibling("."))) {
                files.flatMap(file -> stem(file).stream())
                        .filter(stem -> stem.startsWith(base + "."))
                        .distinct()
                        .sorted()
                        .forEach(stems::add);
            }
        }
        return stems;
    }

    private static Optional<String> stem(Path file) {
        String name = FileSource.plainName(file);
        return SUFFIXES.stream()
                .filter(name::endsWith)
                .map(suffix -> name.substring(0, name.length() - suffix.length()))
                .findFirst();
    }

    private static List<Path> filesOf(Path neighbour, String stem) {
        return SUFFIXES.stream()
                .flatMap(suffix -> Layout.beside(neighbour, stem + suffix).stream())
                .toList();
    }

    private static Optional<String> nameIn(List<Path> files) throws IOException {
        for (Path file : files) {
            try (Lines lines = Layout.open(file)) {
                while (lines.nextRaw() && (lines.isComment() || lines.text().isEmpty())) {
                    Matcher name = NAME.matcher(lines.text());
                    if (name.matches()) {
                        return Optional.of(name.group(1));
                    }
                }
            }
        }
        return Optional.empty();
    }
}
