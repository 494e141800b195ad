package org.bellvec.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;

/** An arena whose memory counts towards the machine's, and is refused where that has no room. */
public final class CountedArena implements Arena {
    private final Arena arena;
    private final boolean canClose;
    private final AtomicLong taken = new AtomicLong();

    CountedArena(Arena arena, boolean canClose) {
        this.arena = arena;
        this.canClose = canClose;
    }

    /** For the calling thread alone. */
    @SuppressWarnings("MustBeClosedChecker") // Closing the result closes it.
    public static Arena confined() {
        return new CountedArena(Arena.ofConfined(), true);
    }

    @Override
    public MemorySegment allocate(long bytes, long alignment) {
        count(bytes);
        return arena.allocate(bytes, alignment);
    }

    MemorySegment allocateOnHugePages(long bytes) {
        count(bytes);
        return HugePages.allocate(bytes, arena);
    }

    private void count(long bytes) {
        MachineMemory.take(bytes);
        taken.addAndGet(bytes);
    }

    @Override
    public MemorySegment.Scope scope() {
        return arena.scope();
    }

    @Override
    public void close() {
        if (canClose) {
            arena.close();
        }
        MachineMemory.release(taken.getAndSet(0));
    }
}
