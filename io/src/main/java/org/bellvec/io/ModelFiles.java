package org.bellvec.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** Reads a model from a CSV table of transitions. Thread-safe. */
public final class ModelFiles {
    private ModelFiles() {}

    /**
     * Reads and validates a model.
     *
     * @throws InvalidFileException if the content is at fault
     * @throws org.bellvec.common.MemoryLimitException if the model cannot fit
     */
    public static Model read(Path file) throws IOException {
        return read(file, ModelOptions.defaults());
    }

    /** As {@link #read(Path)}, with options. */
    public static Model read(Path file, ModelOptions options) throws IOException {
        return TransitionCsvReader.read(file, options);
    }

    public static List<String> write(Path file, Model model) throws IOException {
        return file.toString().endsWith(".npz") ? NpzWriter.write(file, model) : TransitionCsvWriter.write(file, model);
    }
}
