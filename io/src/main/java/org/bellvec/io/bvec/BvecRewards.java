package org.bellvec.io.bvec;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bellvec.io.binary.BinaryInput;
import org.bellvec.io.binary.BinaryOutput;
import org.bellvec.io.format.Selection;
import org.bellvec.io.format.StoredRewards;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.Model;

/**
 * The named rewards of a .bvec file from version 2 on.
 *
 * @param paid the name of the rewards in the blocks, or empty text
 * @param unpaid whether the blocks hold no rewards, which version 2 leaves to be seen from their range
 */
record BvecRewards(String paid, List<Section> others, boolean unpaid) {
    static final BvecRewards NONE = new BvecRewards("", List.of(), false);

    /** Where the {@link StoredRewards} of one name are. */
    record Section(String name, long offset, long length, int checksum) {}

    /** Writes the sections, and returns their entries for the directory. */
    static BvecRewards append(Model model, Map<String, Model> others, int version, BinaryOutput out)
            throws IOException {
        List<Section> sections = new ArrayList<>();
        for (Map.Entry<String, Model> other : others.entrySet()) {
            long offset = out.position();
            StoredRewards.of(other.getValue()).write(out, version > 2);
            sections.add(new Section(other.getKey(), offset, out.position() - offset, out.takeChecksum()));
        }
        return new BvecRewards(model.rewardName().orElse(""), sections, !model.hasRewards());
    }

    void write(int version, BinaryOutput out) throws IOException {
        out.putText(paid).putInt(others.size());
        for (Section section : others) {
            out.putText(section.name)
                    .putLong(section.offset)
                    .putLong(section.length)
                    .putInt(section.checksum);
        }
        if (version > 2) {
            out.putFlag(unpaid);
        }
    }

    static BvecRewards read(BinaryInput in, int version) {
        return new BvecRewards(
                in.getText(),
                Stream.generate(() -> new Section(in.getText(), in.getLong(), in.getLong(), in.getInt()))
                        .limit(in.getInt())
                        .toList(),
                version > 2 && in.getFlag());
    }

    /** The model of the blocks with its names, paying the selected rewards. Only the sections that it needs are read. */
    Model attach(Path file, MemorySegment bytes, int version, Model rows, Selection selection) throws FileFault {
        List<String> names = Stream.concat(
                        Stream.of(paid).filter(name -> !name.isEmpty()),
                        others.stream().map(Section::name))
                .toList();
        boolean hasChoice = version > 2
                ? !unpaid
                : others.isEmpty()
                        || !paid.isEmpty()
                        || rows.summary().lowestReward() != 0
                        || rows.summary().highestReward() != 0;
        int index = hasChoice && selection.rewards().isEmpty() ? -1 : selection.rewardsAmong(file, names, !hasChoice);
        Optional<String> chosen = index < 0 ? Optional.empty() : Optional.of(names.get(index));
        Model model = !hasChoice ? rows.withoutRewards() : paid.isEmpty() ? rows : rows.withRewardName(paid);
        for (Section section : others) {
            if (selection.otherRewards() || chosen.equals(Optional.of(section.name))) {
                MemorySegment stored = bytes.asSlice(section.offset, section.length);
                if (BinaryInput.checksum(stored) != section.checksum) {
                    throw new FileFault(
                            file,
                            "the rewards " + FileFault.quoted(section.name) + " are damaged. Copy or convert it again");
                }
                model = model.withNamedRewards(
                        section.name,
                        StoredRewards.read(new BinaryInput(stored), version > 2).on(rows));
            }
        }
        return Selection.marked(chosen.isEmpty() ? model : model.withRewards(chosen.get()));
    }
}
