package org.bellvec.io.drn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.bellvec.io.format.Format;
import org.bellvec.io.format.Selection;
import org.bellvec.io.source.Lines;
import org.bellvec.io.source.TarInput;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** Storm's DRN format, for MDPs and Markov chains with probabilities or intervals. */
public final class DrnFormat implements Format {
    @Override
    public String suffix() {
        return ".drn";
    }

    @Override
    public Model read(Path file, ModelOptions options, Selection selection) throws IOException {
        selection.requireNoArrays(file);
        try (Lines lines = new Lines(file, "//", TarInput.openUnwrapped(file, options.progress()))) {
            return new DrnReader(lines, options, selection).read();
        }
    }

    @Override
    public List<String> write(Path file, Model model, ModelOptions options) throws IOException {
        return DrnWriter.write(file, model);
    }
}
