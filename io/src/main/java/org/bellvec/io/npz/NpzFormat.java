package org.bellvec.io.npz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.bellvec.io.format.ChoiceTable;
import org.bellvec.io.format.Format;
import org.bellvec.io.format.Selection;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;

/** NumPy archives, in the layouts of pymdptoolbox, MDPtoolbox and QuantEcon. */
public final class NpzFormat implements Format {
    @Override
    public String suffix() {
        return ".npz";
    }

    @Override
    public Model read(Path file, ModelOptions options, Selection selection) throws IOException {
        try (NpzArchive archive = NpzArchive.open(file, options.progress())) {
            String startName = selection.start().orElse("start");
            boolean hasStart = selection.start().isPresent() || archive.has(startName);
            Optional<NpyArray> start =
                    hasStart ? Optional.of(archive.array("--start-distribution", startName)) : Optional.empty();
            ChoiceTable marked = new ChoiceTable(options);
            Model model = archive.has(MarkedPairs.MARKERS) && archive.has("s_indices")
                    ? MarkedPairs.read(archive, marked, selection, options)
                    : readPlain(archive, selection, options);
            return start.isEmpty() ? model : restarted(model, marked.markers.addedStates(), start.get());
        } catch (InvalidModelException e) {
            throw new FileFault(file, String.valueOf(e.getMessage()));
        }
    }

    private static Model readPlain(NpzArchive archive, Selection selection, ModelOptions options) throws IOException {
        Optional<String> named = selection.rewards().filter(name -> archive.has(name) || !selection.asksForSteps());
        NpyArray rewards = archive.array("--rewards", named.orElse("R"));
        Model model = archive.has("s_indices")
                ? new PairArrays(archive, rewards, selection, options).pack(options)
                : ProductArrays.read(archive, rewards, selection, options);
        if (Selection.namesCosts(rewards.name)) {
            return model.withRewardsAsCosts();
        }
        return named.isPresent() && selection.asksForSteps() ? model.withRewardName(named.get()) : model;
    }

    private static Model restarted(Model model, int addedStates, NpyArray start) throws IOException {
        try {
            start.requireShape((long) model.states() + addedStates);
            return model.withStart(StartDistribution.of(start.doubles()));
        } catch (IllegalArgumentException e) {
            model.close();
            throw start.error(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            model.close();
            throw e;
        }
    }

    @Override
    public List<String> write(Path file, Model model, ModelOptions options) throws IOException {
        return NpzWriter.write(file, model);
    }
}
