package org.bellvec.io.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.Model;
import org.bellvec.model.RewardFunction;

/**
 * Gives a file's model its named rewards. The model is built under each in turn, so all are checked and added up alike. Of all but
 * the chosen one, only the rewards are kept.
 */
public final class RewardAssembly {
    /** Builds the model under the rewards of one index, or under none for −1. */
    @FunctionalInterface
    public interface Builder {
        Model paying(int index) throws IOException;
    }

    private RewardAssembly() {}

    public static Model of(Path file, List<String> names, int chosen, Selection selection, Builder builder)
            throws IOException {
        Model rows = builder.paying(chosen);
        try {
            Model model = rows;
            if (chosen < 0) {
                model = model.withoutRewards();
            } else if (Selection.namesCosts(names.get(chosen))) {
                model = model.withRewardsAsCosts();
            }
            if (chosen >= 0
                    && (names.size() > 1 || !(names.get(chosen).isBlank() || Selection.isUsual(names.get(chosen))))) {
                model = model.withRewardName(Selection.shown(names.get(chosen)));
            }
            for (int index = 0; selection.otherRewards() && index < names.size(); index++) {
                if (index != chosen) {
                    String name = Selection.shown(names.get(index));
                    while (model.rewardNames().contains(name)) {
                        name = "other_" + name;
                    }
                    model = model.withNamedRewards(name, rewards(file, rows, name, index, builder));
                }
            }
            return model;
        } catch (IOException | RuntimeException e) {
            rows.close();
            throw e;
        }
    }

    private static RewardFunction rewards(Path file, Model rows, String name, int index, Builder builder)
            throws IOException {
        try (Model paying = builder.paying(index)) {
            StoredRewards stored = StoredRewards.of(paying);
            if (stored.repeatsDiffer() && RowKind.of(rows) == RowKind.INTERVALS) {
                throw new FileFault(
                        file,
                        "the rewards " + FileFault.quoted(name)
                                + " differ between intervals with the same next state, so only --rewards can take them");
            }
            return stored.on(rows);
        } catch (FileFault fault) {
            return new UnreadRewards(String.valueOf(fault.getMessage()));
        }
    }
}
