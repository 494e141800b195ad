package org.bellvec.io.bvec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.binary.BinaryInput;
import org.bellvec.io.format.Selection;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.Model;
import org.bellvec.packed.Stage;
import org.bellvec.packed.StageFacts;
import org.bellvec.packed.StoredBlock;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.storage.Frame;
import org.bellvec.storage.PackedModel;
import org.bellvec.storage.SharedRowModel;

/** Maps a .bvec file and reads its directory. Each block is checked when it is first used. */
final class BvecReader {
    private final Path file;
    private final NativeMemory memory;
    private final MemorySegment bytes;
    private final Function<FileFault, IOException> lateFault;
    private List<BvecBlock> blocks = List.of();

    /** Threads may race to check a block, which only repeats the work. */
    private boolean[] intact = {};

    private int blocksTaken;

    private BvecReader(
            Path file, NativeMemory memory, MemorySegment bytes, Function<FileFault, IOException> lateFault) {
        this.lateFault = lateFault;
        this.file = file;
        this.memory = memory;
        this.bytes = bytes;
    }

    static Model read(
            Path file, ProgressListener progress, Selection selection, Function<FileFault, IOException> lateFault)
            throws IOException {
        NativeMemory memory = new NativeMemory(new MemoryBudget(0));
        boolean opened = false;
        try (FileChannel channel = FileChannel.open(file)) {
            BvecReader reader = new BvecReader(file, memory, memory.map(channel), lateFault);
            Model model = reader.open(selection);
            for (int block = 0; selection.fullCheck() && block < reader.blocks.size(); block++) {
                reader.verify(block);
                progress.onProgress("Checking", (double) block / reader.blocks.size());
            }
            opened = true;
            return model;
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        } finally {
            if (!opened) {
                memory.close();
            }
        }
    }

    private Model open(Selection selection) throws FileFault {
        int version = BvecFormat.HEADER.check(file, bytes);
        try {
            long trailerAt = bytes.byteSize() - BvecFormat.TRAILER_BYTES;
            BinaryInput trailer = new BinaryInput(bytes.asSlice(trailerAt));
            long directoryAt = trailer.getLong();
            int checksum = trailer.getInt();
            if (trailer.getLong() != BvecFormat.HEADER.magic()) {
                throw damaged("it is cut short, or its end is damaged");
            }
            MemorySegment directory = bytes.asSlice(directoryAt, trailerAt + Long.BYTES - directoryAt);
            if (BinaryInput.checksum(directory) != checksum) {
                throw damaged("its directory is damaged");
            }
            BinaryInput in = new BinaryInput(directory);
            Model model = readDirectory(in, version, selection);
            // No checksum covers the version, so the directory must end where that version's does.
            if (in.getLong() != directoryAt) {
                throw damaged("its format's version is damaged");
            }
            return model;
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw damaged("it is cut short, or its directory is damaged");
        }
    }

    private Model readDirectory(BinaryInput in, int version, Selection selection) throws FileFault {
        blocks = Stream.generate(() -> BvecBlock.read(in))
                .limit(in.getCount(BvecBlock.BYTES))
                .toList();
        intact = new boolean[blocks.size()];
        int kind = in.getInt();
        List<Stage> stages = Stream.generate(() -> stage(BvecFacts.readStage(in)))
                .limit(in.getInt())
                .toList();
        Frame frame = BvecFacts.readFrame(in, version);
        if (stages.get(0).actionSets().to() != frame.states().size()) {
            throw new IllegalArgumentException();
        }
        double uniformRate = version == 1 ? 0 : in.getDouble();
        frame = uniformRate > 0 ? frame.withUniformRate(OptionalDouble.of(uniformRate)) : frame;
        BvecRewards rewards = version == 1 ? BvecRewards.NONE : BvecRewards.read(in, version);
        Model rows = kind == BvecFormat.SHARED_ROWS
                ? new SharedRowModel(frame, stages.get(0), stages.get(1), in.getLong(), memory)
                : new PackedModel(frame, stages, kind == BvecFormat.STATIONARY, memory);
        return rewards.attach(file, bytes, version, rows, selection);
    }

    /** Takes the next blocks, as many as cover the stage's states. */
    private Stage stage(StageFacts facts) {
        int first = blocksTaken;
        List<StoredBlock> views = new ArrayList<>();
        for (int state = 0;
                state < facts.actionSets().to();
                state += blocks.get(blocksTaken++).states()) {
            views.add(blocks.get(blocksTaken).view(bytes, state));
        }
        return new Stage(views, facts, memory, block -> verify(first + block));
    }

    private void verify(int block) {
        if (!intact[block]) {
            if (!blocks.get(block).isIntact(bytes)) {
                throw new UncheckedIOException(lateFault.apply(
                        damaged("the block at byte " + blocks.get(block).offset() + " is damaged")));
            }
            intact[block] = true;
        }
    }

    private FileFault damaged(String how) {
        return new FileFault(file, how + ". Copy or convert it again");
    }
}
