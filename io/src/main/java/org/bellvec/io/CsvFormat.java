package org.bellvec.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** A table of transitions. */
final class CsvFormat implements ModelFormat {
    @Override
    public String suffix() {
        return ".csv";
    }

    @Override
    public Model read(Path file, ModelOptions options, FileOptions fileOptions) throws IOException {
        fileOptions.requireNoArrays(file);
        if (fileOptions.rewards().isPresent()) {
            throw new InvalidFileException(
                    file, "--rewards is for .npz, .tra and .drn files. A table's are in its column 'reward'");
        }
        return TransitionCsvReader.read(file, options);
    }

    @Override
    public List<String> write(Path file, Model model, ModelOptions options) throws IOException {
        return TransitionCsvWriter.write(file, model);
    }
}
