package org.bellvec.io.prism;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.source.FileSource;
import org.bellvec.io.source.Lines;

/**
 * What a transition file showed, which its companions must fit.
 *
 * @param chain whether it is a Markov chain, whose rows have no choice
 * @param storm whether it is in Storm's dialect, whose files have no counts
 * @param actions those of a chain's transitions
 */
record Layout(Path file, int states, boolean chain, boolean storm, BranchActions actions) {
    /** The name that its companions share. */
    String base() {
        String name = FileSource.plainName(file);
        return name.substring(0, name.lastIndexOf('.'));
    }

    /** The file of this name beside another, compressed or not. */
    static Optional<Path> beside(Path neighbour, String name) {
        return Stream.of(name, name + ".gz", name + ".xz")
                .map(neighbour::resolveSibling)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    static Lines open(Path companion) throws IOException {
        return new Lines(companion, "#", ProgressListener.NONE);
    }
}
