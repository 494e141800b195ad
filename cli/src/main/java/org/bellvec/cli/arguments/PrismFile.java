package org.bellvec.cli.arguments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.bellvec.cli.Exchange;
import org.bellvec.io.format.Selection;
import org.bellvec.io.registry.Formats;
import org.bellvec.language.PrismModel;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A MODEL argument in the PRISM language, and its constants. */
public final class PrismFile {
    @Option(
            names = "--const",
            order = 58,
            paramLabel = "N=3,...",
            description = "The values of the open constants of a model in the PRISM language.")
    public List<String> constants = new ArrayList<>();

    public static boolean isNamedBy(String name) {
        return Formats.LANGUAGE_SUFFIXES.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
    }

    /** For an option that no other model takes. */
    public static void require(String model, Exchange exchange, String option) {
        String name = exchange.hasModel(model) ? "a model that is already built" : model;
        if (!isNamedBy(name)) {
            throw new IllegalArgumentException(
                    option + " is for a file in the PRISM language, whose name ends in one of "
                            + String.join(", ", Formats.LANGUAGE_SUFFIXES) + ", unlike " + name);
        }
    }

    public PrismModel read(Path file) throws IOException {
        Map<String, String> values = Assignments.constants(constants);
        values.replaceAll((_, value) -> spelt(value));
        return PrismModel.read(file, values);
    }

    /** Python and spreadsheets write truth values with capitals. */
    private static String spelt(String value) {
        return value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")
                ? value.toLowerCase(Locale.ROOT)
                : value;
    }

    /** It pays the rewards of that name, if it has them. */
    Model load(Path file, @Nullable String rewards, ModelOptions options) throws IOException {
        PrismModel model = read(file);
        return Selection.marked(
                rewards != null && model.rewardNames().contains(rewards)
                        ? model.build(rewards, options)
                        : model.build(options));
    }
}
