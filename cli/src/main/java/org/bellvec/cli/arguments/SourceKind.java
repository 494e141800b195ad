package org.bellvec.cli.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.bellvec.catalog.ModelProvider;
import org.bellvec.cli.Exchange;
import org.bellvec.cli.learn.ControlLearning;
import org.bellvec.cli.startup.BuiltIns;
import org.bellvec.io.source.SheetName;
import org.bellvec.io.table.ColumnTable;

/** What a MODEL argument names. All but a {@link #FILE} are made by code. */
enum SourceKind {
    /** Held by the calling program, or packed from its arrays. */
    GIVEN,
    PRISM,
    BUILT_IN,
    PROBLEM,
    FILE;

    static SourceKind of(String name, Path folder, Exchange exchange) {
        if (exchange.hasModel(name)) {
            return GIVEN;
        }
        if (isBuiltIn(name, folder)) {
            return BUILT_IN;
        }
        if (PrismFile.isNamedBy(name)) {
            return PRISM;
        }
        return ProblemFile.isNamedBy(name)
                        || ParameterSweep.ofProblemFile(folder, name).isPresent()
                ? PROBLEM
                : FILE;
    }

    private static boolean isBuiltIn(String name, Path folder) {
        // The file comes first, since listing the providers opens every JAR.
        return (name.contains(":") || !Files.isRegularFile(folder.resolve(name)))
                && builtIns().contains(name.split(":", 2)[0].strip().toLowerCase(Locale.ROOT));
    }

    private static List<String> builtIns() {
        return BuiltIns.ALL.stream().map(ModelProvider::name).toList();
    }

    /** Any name of no other kind is taken for a file, so a missing one may have been meant otherwise. */
    static void requireFile(String name, Path folder) throws IOException {
        if (ControlLearning.isTask(name)) {
            throw new IllegalArgumentException(
                    name + " is a control task, and has no table. 'learn' and 'compare' take it");
        }
        if (!ColumnTable.isNamed(name) && !Files.exists(SheetName.file(folder.resolve(name)))) {
            throw new NoSuchModelException(name + ": there is no such file, and no such built-in model ("
                    + String.join(", ", builtIns()) + ")");
        }
    }
}
