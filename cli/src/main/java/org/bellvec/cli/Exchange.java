package org.bellvec.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.PolicyFiles;
import org.bellvec.io.StateFiles;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Policy;
import org.bellvec.model.StartDistribution;
import org.jspecify.annotations.Nullable;

/** What a {@link Call} hands to its command in place of files, each under the name that the arguments use. From a shell it is empty. */
final class Exchange {
    final Map<String, Function<ModelOptions, Model>> models = new HashMap<>();
    final Map<String, double[]> vectors = new HashMap<>();
    final Map<String, Policy> policies = new HashMap<>();

    /** The caller's, if there is one. */
    final @Nullable ProgressListener listener;

    final ResultArrays results = new ResultArrays();

    @Nullable
    LiveWorld world;

    Exchange(@Nullable ProgressListener listener) {
        this.listener = listener;
    }

    boolean wantsArrays() {
        return listener != null;
    }

    void keep(Consumer<ResultArrays> writer) {
        if (wantsArrays()) {
            writer.accept(results);
        }
    }

    Policy policy(Path name, Model model) throws IOException {
        Policy given = policies.get(name.toString());
        return given != null ? given : PolicyFiles.read(name, model);
    }

    double[] values(Path name, Model model) throws IOException {
        return vectors.containsKey(name.toString()) ? vector(name, model) : StateFiles.readValues(name, model);
    }

    StartDistribution start(Path name, Model model) throws IOException {
        return vectors.containsKey(name.toString())
                ? StartDistribution.of(vector(name, model))
                : StateFiles.readStart(name, model);
    }

    private double[] vector(Path name, Model model) {
        double[] vector = vectors.getOrDefault(name.toString(), new double[0]);
        if (vector.length != model.states()) {
            throw new IllegalArgumentException(name + " has " + vector.length + " entries, and the model has "
                    + Words.count(model.states(), "state"));
        }
        return vector;
    }
}
