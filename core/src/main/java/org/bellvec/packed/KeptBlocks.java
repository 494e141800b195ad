package org.bellvec.packed;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.bellvec.runtime.NativeMemory;

/** Keeps a stage's blocks in memory. */
public final class KeptBlocks implements BlockSink {
    private final NativeMemory memory;
    private final List<StoredBlock> blocks = new ArrayList<>();

    public KeptBlocks(NativeMemory memory) {
        this.memory = memory;
    }

    @Override
    public MemorySegment allocate(long bytes) {
        return memory.allocate(bytes);
    }

    @Override
    public void accept(StoredBlock block) {
        blocks.add(block);
    }

    @Override
    public boolean keepsBlocks() {
        return true;
    }

    /** Appends those of the range that follows. */
    public void addAll(KeptBlocks next) {
        blocks.addAll(next.blocks);
    }

    public Stage toStage(StageFacts facts) {
        return new Stage(blocks, facts, memory, _ -> {}, false);
    }
}
