package org.bellvec.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bellvec.backup.RemoteRows;
import org.bellvec.cli.agent.OwnAgent;
import org.bellvec.cli.arguments.Targets;
import org.bellvec.cli.held.Borrowed;
import org.bellvec.cli.held.HeldModel;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.PolicyFiles;
import org.bellvec.io.StateFiles;
import org.bellvec.io.table.ColumnTable;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Policy;
import org.bellvec.model.StartDistribution;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.jspecify.annotations.Nullable;

/** What a {@link PythonCall} is given in place of files, each under the name that the arguments use. From a shell it is empty. */
public final class Exchange {
    public final Map<String, Function<ModelOptions, Model>> models = new HashMap<>();
    public final Map<String, HeldModel> held = new HashMap<>();
    public final Map<String, Function<Model, double[]>> vectors = new HashMap<>();
    public final Map<String, Function<Model, Features>> features = new HashMap<>();
    public final Map<String, LiveWorld> worlds = new HashMap<>();
    public final Map<String, OwnAgent> agents = new HashMap<>();
    final Map<String, Function<Model, Policy>> policies = new HashMap<>();
    final Map<String, Function<Model, int[]>> stateSets = new HashMap<>();

    /** The caller's, if there is one. */
    final @Nullable ProgressListener listener;

    final ResultArrays results = new ResultArrays();

    /** The solution that the warm start is from, if the caller has it. */
    public @Nullable Solution earlier;

    /** True for planning without checkpoints. */
    public boolean storesNoFingerprint;

    /** The model that the command has left open, for the caller to close. */
    @Nullable
    HeldModel kept;

    public Exchange(@Nullable ProgressListener listener) {
        this.listener = listener;
    }

    public boolean hasModel(String name) {
        return models.containsKey(name) || held.containsKey(name);
    }

    public void hold(HeldModel model) {
        kept = model;
    }

    /** Where there is a caller, the model stays open for what it may ask of a solution later. A cluster's closes with the cluster. */
    public Model keptOpen(Model model) {
        if (!wantsArrays()
                || RemoteRows.of(model).isPresent()
                || model.unwrap(Borrowed.class).isPresent()) {
            return model;
        }
        HeldModel owner = HeldModel.owning(model, HeldModel.Origin.NONE);
        hold(owner);
        return owner.lend(false);
    }

    /** The same options, with progress going to the caller. */
    public SolveOptions watching(SolveOptions options) {
        return listener == null ? options : options.withProgress(listener);
    }

    public boolean wantsArrays() {
        return listener != null;
    }

    public void keep(Consumer<ResultArrays> writer) {
        if (wantsArrays()) {
            writer.accept(results);
        }
    }

    /** A partial one may leave states out. */
    public Policy policy(Path name, Model model, boolean partial) throws IOException {
        if (readsPolicy(name, model)) {
            return partial ? PolicyFiles.readPartial(name, model) : PolicyFiles.read(name, model);
        }
        Function<Model, Policy> given = policies.get(name.toString());
        return given != null ? given.apply(model) : model.policy(name.toString());
    }

    /** Whether the policy is in a file or a table. */
    public boolean readsPolicy(Path name, Model model) {
        if (policies.containsKey(name.toString())) {
            return false;
        }
        if (ColumnTable.isNamed(name)) {
            return true;
        }
        boolean stated = model.policyNames().contains(name.toString());
        if (stated && Files.isRegularFile(name)) {
            throw new IllegalArgumentException(
                    "'" + name + "' is both a file and a policy of the model. For the file, write ./" + name);
        }
        // The model words an unknown name, and lists its own.
        return !stated
                && (model.policyNames().isEmpty() || !name.toString().matches("[^./\\\\]+") || Files.exists(name));
    }

    public double[] values(Path name, Model model) throws IOException {
        Function<Model, double[]> given = vectors.get(name.toString());
        return given != null ? given.apply(model) : StateFiles.readValues(name, model);
    }

    /** NaN for a state that a file does not list. */
    public double[] estimates(Path name, Model model) throws IOException {
        return vectors.containsKey(name.toString()) ? values(name, model) : StateFiles.readEstimates(name, model);
    }

    public StartDistribution start(Path name, Model model) throws IOException {
        return vectors.containsKey(name.toString())
                ? StartDistribution.of(values(name, model))
                : StateFiles.readStart(name, model);
    }

    public BitSet states(List<String> arguments, Model model) {
        Function<Model, int[]> given = arguments.size() == 1 ? stateSets.get(arguments.getFirst()) : null;
        if (given == null) {
            return Targets.of(arguments, model);
        }
        BitSet states = new BitSet();
        Arrays.stream(given.apply(model)).forEach(states::set);
        return states;
    }
}
