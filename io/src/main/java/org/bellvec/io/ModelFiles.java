package org.bellvec.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Services;
import org.bellvec.storage.RowSource;

/**
 * Reads and writes models, choosing the format by the file's name: the native {@code .bvec}, {@code .npz}, PRISM's {@code .tra}, Storm's {@code .drn},
 * that of any {@link ModelFormat} service, and otherwise CSV. Thread-safe.
 */
public final class ModelFiles {
    private static final ModelFormat CSV = new CsvFormat();
    private static final List<ModelFormat> BUILT_IN =
            List.of(CSV, new BvecFormat(), new NpzFormat(), new PrismFormat(), new DrnFormat());

    /** Files that users may try, with what to do about each. */
    private static final Map<String, String> NOT_READ = Map.of(
            ".npy", "a .npy file holds one array. Save the probabilities and rewards together, with numpy.savez",
            ".mat", "MATLAB files are not read. Load it with scipy.io.loadmat, and save the arrays with numpy.savez",
            ".xlsx", "workbooks are not read. Save the sheet as \"CSV UTF-8\"",
            ".prism", "the PRISM language is not read. Export the model as .tra or .drn",
            ".nm", "the PRISM language is not read. Export the model as .tra or .drn",
            ".jani", "JANI is not read. Export the model as .drn");

    private ModelFiles() {}

    /**
     * Reads and validates a model. A {@code .bvec} file is only mapped, and must not be changed in place while the model is
     * open; a damaged block throws {@link UncheckedIOException} when it is first used.
     *
     * @throws InvalidFileException if the content is at fault
     * @throws org.bellvec.common.MemoryLimitException if the model cannot fit
     */
    public static Model read(Path file) throws IOException {
        return read(file, ModelOptions.defaults());
    }

    /** As {@link #read(Path)}, with options. */
    public static Model read(Path file, ModelOptions options) throws IOException {
        return read(file, options, FileOptions.defaults());
    }

    /** The same, choosing among the file's arrays or reward structures. */
    public static Model read(Path file, ModelOptions options, FileOptions fileOptions) throws IOException {
        String advice = NOT_READ.get(suffix(file));
        Optional<ModelFormat> format = formatOf(file);
        if (format.isEmpty() && advice != null) {
            throw new InvalidFileException(file, advice);
        }
        return format.orElse(CSV).read(file, options, fileOptions);
    }

    /**
     * Writes a model atomically, as {@code .bvec}, {@code .csv}, {@code .npz} or {@code .drn}.
     *
     * @return a sentence for each thing that the file does not hold as the model does
     * @throws IllegalArgumentException if the format cannot hold the model at all
     */
    public static List<String> write(Path file, Model model) throws IOException {
        return write(file, model, ModelOptions.defaults());
    }

    /** As {@link #write(Path, Model)}, with the options for rows that a {@code .bvec} file packs on their way out. */
    public static List<String> write(Path file, Model model, ModelOptions options) throws IOException {
        ModelFormat format = formatOf(file)
                .orElseThrow(() -> new IllegalArgumentException(
                        file + ": end the name in .bvec, .csv, .npz or .drn, to choose the format"));
        RowSource.checkIfForeign(model, options);
        List<String> notes = new ArrayList<>(format.write(file, model, options));
        if (!model.rewardNoise().isNone()) {
            notes.add("rewards are written as their means, without their noise");
        }
        return List.copyOf(notes);
    }

    private static Optional<ModelFormat> formatOf(Path file) {
        return Stream.concat(
                        BUILT_IN.stream(),
                        Services.all(loader -> ServiceLoader.load(ModelFormat.class, loader)).stream())
                .filter(format -> format.suffix().equals(suffix(file)))
                .findFirst();
    }

    private static String suffix(Path file) {
        String name = FileSource.plainName(file).toLowerCase(Locale.ROOT);
        return name.substring(Math.max(0, name.lastIndexOf('.')));
    }
}
