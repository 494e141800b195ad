package org.bellvec.io.npz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.io.format.ChoiceRewards;
import org.bellvec.io.format.ChoiceTable;
import org.bellvec.io.format.Markers;
import org.bellvec.io.format.Selection;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** Reads the pair form beside an array of {@link Markers}, as {@link NpzWriter} writes it. */
final class MarkedPairs {
    static final String MARKERS = "bellvec";

    private MarkedPairs() {}

    static String rewardArray(int index) {
        return index == 0 ? "R" : "R" + index;
    }

    static Model read(NpzArchive archive, ChoiceTable table, Selection selection, ModelOptions options)
            throws IOException {
        Markers markers = table.markers;
        archive.array("", MARKERS).readInto(markers);
        List<String> names = new ArrayList<>(markers.rewardNames());
        if (names.isEmpty() && !markers.isUnchosen()) {
            names.add("reward");
        }
        List<String> arrays = new ArrayList<>(IntStream.range(0, names.size())
                .mapToObj(MarkedPairs::rewardArray)
                .toList());
        String asked = selection.rewards().orElse("");
        int chosen;
        if (!names.contains(asked) && archive.has(asked)) {
            if (!arrays.contains(asked)) {
                names.add(asked);
                arrays.add(asked);
            }
            chosen = arrays.indexOf(asked);
        } else {
            chosen = selection.rewards().isEmpty() && !markers.isUnchosen()
                    ? 0
                    : selection.rewardsAmong(archive.file, names, markers.isUnchosen());
        }
        NpyArray paid = archive.array("--rewards", chosen < 0 ? rewardArray(0) : arrays.get(chosen));
        PairArrays pairs = new PairArrays(archive, paid, selection, options);
        Labels states = pairs.table.fill(table, pairs.rows);
        return table.build(archive.file, states, names, chosen, selection, index -> {
            NpyArray array = archive.array("", arrays.get(index));
            array.requireShape(paid.length(0));
            double[] rewards = array.doubles();
            return new ChoiceRewards(_ -> 0, choice -> rewards[pairs.table.pair(choice)], _ -> 0);
        });
    }
}
