package org.bellvec.io.prism;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bellvec.io.source.FileSource;

/** The files of labels, state names and rewards that stand beside a transition file. */
public final class Companions {
    private static final Pattern NAME = Pattern.compile("(?is).*\\.(lab|sta|srew|trew|(state|trans)\\.rew)");

    private Companions() {}

    public static boolean isNamedLikeOne(Path file) {
        return NAME.matcher(FileSource.plainName(file)).matches();
    }

    /** All in the file's folder, since any of them can be asked for as its rewards. */
    public static List<Path> beside(Path file) throws IOException {
        try (Stream<Path> files = Files.list(file.toAbsolutePath().resolveSibling("."))) {
            return files.filter(Companions::isNamedLikeOne).toList();
        }
    }
}
