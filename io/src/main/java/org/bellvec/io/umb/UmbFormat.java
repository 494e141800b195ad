package org.bellvec.io.umb;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.bellvec.io.format.Format;
import org.bellvec.io.format.Selection;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** The binary format of PRISM, Storm and the Modest Toolset, for MDPs and Markov chains in discrete or continuous time. */
public final class UmbFormat implements Format {
    static final int VERSION = 1;

    static final String INDEX = "index.json";
    static final String MARKERS = "bellvec.txt";
    static final String CHOICES = "state-to-choices.bin";
    static final String INITIAL = "state-is-initial.bin";
    static final String BRANCHES = "choice-to-branches.bin";
    static final String TARGETS = "branch-to-target.bin";
    static final String PROBABILITIES = "branch-to-probability.bin";
    static final String EXIT_RATES = "state-to-exit-rate.bin";
    static final String ACTIONS = "actions/choices/values.bin";
    static final String NAME_OFFSETS = "actions/choices/string-mapping.bin";
    static final String NAMES = "actions/choices/strings.bin";
    static final String VALUATIONS = "valuations/states/valuations.bin";

    static String annotationFile(String group, String id, String entities) {
        return "annotations/" + group + "/" + id + "/" + entities + "/values.bin";
    }

    /** Sets of states are padded to whole 64-bit words. */
    static long bytesOfBits(long count) {
        return Math.ceilDiv(count, Long.SIZE) * Long.BYTES;
    }

    @Override
    public String suffix() {
        return ".umb";
    }

    @Override
    public Model read(Path file, ModelOptions options, Selection selection) throws IOException {
        selection.requireNoArrays(file);
        return UmbReader.read(file, options, selection);
    }

    @Override
    public List<String> write(Path file, Model model, ModelOptions options) throws IOException {
        return UmbWriter.write(file, model);
    }
}
