package org.bellvec.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** Storm's DRN format, for MDPs with plain numbers. */
final class DrnFormat implements ModelFormat {
    @Override
    public String suffix() {
        return ".drn";
    }

    @Override
    public Model read(Path file, ModelOptions options, FileOptions fileOptions) throws IOException {
        fileOptions.requireNoArrays(file);
        try (Lines lines = new Lines(file, "//", options.progress())) {
            return new DrnReader(lines, options).read(fileOptions);
        }
    }

    @Override
    public List<String> write(Path file, Model model, ModelOptions options) throws IOException {
        return DrnWriter.write(file, model);
    }
}
