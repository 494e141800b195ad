package org.bellvec.io.bvec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bellvec.io.binary.BinaryHeader;
import org.bellvec.io.binary.BinaryOutput;
import org.bellvec.io.format.StoredRewards;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.packed.BlockSink;
import org.bellvec.packed.Stage;
import org.bellvec.packed.StageFacts;
import org.bellvec.packed.StoredBlock;
import org.bellvec.storage.Frame;
import org.bellvec.storage.PackedModel;
import org.bellvec.storage.RowSource;
import org.bellvec.storage.SharedRowModel;

/** Writes a .bvec file from front to back. A model that is not packed yet is packed a block at a time, and never held. */
final class BvecWriter {
    private final BinaryOutput out;
    private final ModelOptions options;
    private final List<BvecBlock> blocks = new ArrayList<>();
    private final List<StageFacts> stages = new ArrayList<>();

    BvecWriter(BinaryOutput out, ModelOptions options) {
        this.out = out;
        this.options = options;
    }

    void write(Model model, Map<String, Model> otherRewards) throws IOException {
        int version = version(model, otherRewards.values());
        new BinaryHeader(BvecFormat.HEADER.letters(), version, BvecFormat.HEADER.kind()).write(out);
        out.padTo(BvecFormat.ALIGNMENT);
        out.takeChecksum();
        Frame frame = Frame.of(model);
        Optional<List<Stage>> shared = model.unwrap(SharedRowModel.class).map(SharedRowModel::stages);
        Optional<List<Stage>> packed =
                shared.or(() -> model.unwrap(PackedModel.class).map(PackedModel::stages));
        if (packed.isPresent()) {
            copy(packed.get());
        } else {
            pack(model, frame);
        }
        BvecRewards rewards = BvecRewards.append(model, otherRewards, version, out);
        long directory = out.position();
        out.putInt(blocks.size());
        for (BvecBlock block : blocks) {
            block.write(out);
        }
        out.putInt(
                shared.isPresent()
                        ? BvecFormat.SHARED_ROWS
                        : model.steps().isPresent() ? BvecFormat.BY_STEP : BvecFormat.STATIONARY);
        out.putInt(stages.size());
        for (StageFacts stage : stages) {
            BvecFacts.writeStage(stage, out);
        }
        BvecFacts.writeFrame(frame, version, out);
        if (version > 1) {
            out.putDouble(model.uniformRate().orElse(0));
            rewards.write(version, out);
        }
        if (shared.isPresent()) {
            out.putLong(model.summary().transitions());
        }
        out.putLong(directory);
        out.putInt(out.takeChecksum()).putLong(BvecFormat.HEADER.magic()).flush();
    }

    /** The earliest that holds the model, so that earlier releases can open what they can understand. */
    private static int version(Model model, Collection<Model> otherRewards) {
        if ((!model.hasRewards() && otherRewards.isEmpty())
                || BvecFacts.needsLists(model.stateSets())
                || otherRewards.stream()
                        .anyMatch(other -> StoredRewards.of(other).repeatsDiffer())) {
            return 3;
        }
        return model.rewardName().isPresent()
                        || !otherRewards.isEmpty()
                        || model.uniformRate().isPresent()
                ? 2
                : 1;
    }

    private void copy(List<Stage> packed) throws IOException {
        double total = packed.stream().mapToInt(Stage::blocks).sum();
        for (Stage stage : packed) {
            for (int i = 0; i < stage.blocks(); i++) {
                try (Arena arena = Arena.ofConfined()) {
                    blocks.add(BvecBlock.append(stage.block(i).widened(arena), out));
                }
                options.progress().onProgress("Writing", blocks.size() / total);
            }
            stages.add(stage.hashedFacts());
        }
    }

    private void pack(Model model, Frame frame) {
        try (Passing sink = new Passing()) {
            stages.addAll(RowSource.of(model).streamAll(frame, model.steps(), options, sink));
        }
    }

    /** Frees each block once it is written. */
    @SuppressWarnings("MustBeClosedChecker") // Each arena is closed before the next is opened.
    private final class Passing implements BlockSink, AutoCloseable {
        private Arena arena = Arena.ofConfined();

        @Override
        public MemorySegment allocate(long bytes) {
            return arena.allocate(bytes, Long.BYTES);
        }

        @Override
        public void accept(StoredBlock block) {
            try {
                blocks.add(BvecBlock.append(block, out));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            arena.close();
            arena = Arena.ofConfined();
        }

        @Override
        public void close() {
            arena.close();
        }
    }
}
