package org.bellvec.io.registry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bellvec.io.bvec.BvecFormat;
import org.bellvec.io.cassandra.CassandraFormat;
import org.bellvec.io.csv.CsvFormat;
import org.bellvec.io.drn.DrnFormat;
import org.bellvec.io.format.Format;
import org.bellvec.io.npz.NpzFormat;
import org.bellvec.io.prism.Companions;
import org.bellvec.io.prism.PrismFormat;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.FileSource;
import org.bellvec.io.source.SheetName;
import org.bellvec.io.table.ForeignTables;
import org.bellvec.io.umb.UmbFormat;

/** The built-in formats. A new one is a package of its own, and an entry here. */
public final class Formats {
    /** What a file is read as when its name says nothing else. */
    public static final Format TABLE = new CsvFormat();

    private static final String POLICY = ".policy";

    /** Those of the PRISM language, which another module reads. */
    public static final List<String> LANGUAGE_SUFFIXES = List.of(".prism", ".pm", ".nm", ".sm");

    private static final String LANGUAGE =
            "the PRISM language is not written, and in Java it is read by PrismModel of bellvec-language";

    /** Files that users may try, with what to do about each. */
    private static final Map<String, String> NOT_READ = Map.of(
            ".npy",
            "a .npy file holds one array. Save the probabilities and rewards together, with numpy.savez",
            ".policy",
            "this names a policy, and a model is needed here",
            ".jani",
            "JANI is not read. Export the model as .drn or .umb",
            ".pomdp",
            "POMDPs are not read. A file in this format without observations is, if its name ends in .mdp");

    private final List<Format> all;

    /** {@code lateFault} makes the exception for damage that a mapped model finds after it has been opened. */
    public Formats(Function<FileFault, IOException> lateFault) {
        all = List.of(
                TABLE,
                new BvecFormat(lateFault),
                new NpzFormat(),
                new PrismFormat(),
                new DrnFormat(),
                new UmbFormat(),
                new CassandraFormat());
    }

    public Optional<Format> of(Path file) {
        String suffix = suffix(file);
        return all.stream().filter(format -> format.suffix().equals(suffix)).findFirst();
    }

    public List<String> suffixes() {
        return all.stream().map(Format::suffix).toList();
    }

    /** What to do with a file of a known kind that is not read. */
    public static Optional<String> advice(Path file) {
        String suffix = suffix(file);
        return Optional.ofNullable(LANGUAGE_SUFFIXES.contains(suffix) ? LANGUAGE : NOT_READ.get(suffix));
    }

    /** In lower case, and without that of any compression. */
    public static String suffix(Path file) {
        return FileSource.suffix(file);
    }

    /** Whether the name leaves the file to be a table. */
    public static boolean namesTable(Path file) {
        return advice(file).isEmpty() && new Formats(fault -> fault).of(file).orElse(TABLE) instanceof CsvFormat;
    }

    /** The files that reading this one may read, itself included. */
    public static List<Path> readWith(Path file) throws IOException {
        boolean hasCompanions = suffix(file).equals(".tra") || Companions.isNamedLikeOne(file);
        return hasCompanions && Files.isRegularFile(file)
                ? Stream.concat(Stream.of(file), Companions.beside(file).stream())
                        .toList()
                : List.of(SheetName.file(file));
    }

    /** Whether the name is that of a policy that stands alone, and not of one in CSV. */
    public static boolean namesPolicy(Path file) {
        return suffix(file).equals(POLICY);
    }

    public static void requirePolicyName(Path file) {
        if (!namesPolicy(file) || FileSource.isCompressed(file)) {
            throw new IllegalArgumentException(
                    file + ": a policy that stands alone is compressed already, and its name must end in " + POLICY);
        }
    }

    /** Keeps CSV from being written under a name that promises something else. */
    public static void requireTableName(Path file) {
        if (!namesTable(file)
                || SheetName.namesWorkbook(file)
                || ForeignTables.advice(file).isPresent()
                || FileSource.isXz(file)
                || Companions.isNamedLikeOne(file)) {
            throw new IllegalArgumentException(
                    file + ": this output is a CSV table, and the name is that of another format. End it in .csv");
        }
    }
}
