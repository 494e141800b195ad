package org.bellvec.runtime;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Off-heap memory that is freed when it is closed or becomes unreachable. Whoever reads its segments must keep it
 * reachable. Thread-safe.
 */
public final class NativeMemory implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int CACHE_LINE = 64;
    private static final long FIRST_CHUNK = 4 << 10;
    private static final long LARGEST_CHUNK = 64 << 20;
    private static final long SMALLEST_APART = 256 << 10;

    private static final long SMALLEST_ON_HUGE_PAGES = 8 << 20;
    private static final long FIRST_HUGE_CHUNK = 16 << 20;

    /** The first huge pages are slow to get, most of all in a virtual machine. They pay in a process that has taken this much. */
    private static final long TAKEN_BEFORE_HUGE_PAGES = 384 << 20;

    private static final AtomicLong EVER_TAKEN = new AtomicLong();

    private static final long SMALLEST_COLLECTION = 256 << 20;

    // The collector cannot see native memory, so dropped models could pile up without it ever running.

    private static final AtomicLong COLLECT_AT = new AtomicLong(SMALLEST_COLLECTION);

    private final Release release;
    private final Cleaner.Cleanable cleanable;
    private final MemoryBudget budget;
    private MemorySegment chunk = MemorySegment.NULL;
    private long chunkUsed;
    private final AtomicLong inUse = new AtomicLong();

    @SuppressWarnings("MustBeClosedChecker") // The cleaner closes it.
    public NativeMemory(MemoryBudget budget) {
        this(budget, new CountedArena(Arena.ofShared(), true));
    }

    /** For a little memory that is often replaced. Only the collector frees it, since freeing it at once would wait for every thread. */
    public static NativeMemory collected(MemoryBudget budget) {
        return new NativeMemory(budget, new CountedArena(Arena.ofAuto(), false));
    }

    private NativeMemory(MemoryBudget budget, CountedArena arena) {
        this.budget = budget;
        release = new Release(arena);
        cleanable = CLEANER.register(this, release);
        collectDroppedIfMany();
    }

    /** Zeroed memory that starts on a cache line. */
    public MemorySegment allocate(long bytes) {
        long aligned = (bytes + CACHE_LINE - 1) & -CACHE_LINE;
        budget.take(aligned);
        inUse.addAndGet(aligned);
        // Zeroing is the cost, and threads do it at the same time only outside the lock. Huge pages are zeroed when
        // first written.
        return aligned >= SMALLEST_APART && !usesHugePages()
                ? take(aligned).asSlice(0, bytes)
                : fromChunk(bytes, aligned);
    }

    private boolean usesHugePages() {
        return bytes() >= SMALLEST_ON_HUGE_PAGES
                && EVER_TAKEN.get() >= TAKEN_BEFORE_HUGE_PAGES
                && HugePages.areAvailable();
    }

    private synchronized MemorySegment fromChunk(long bytes, long aligned) {
        if (aligned > chunk.byteSize() - chunkUsed) {
            // Chunks grow with the total, so that the unused end of the last is a small share of it.
            long size = Math.clamp(bytes() / 8, FIRST_CHUNK, LARGEST_CHUNK);
            boolean huge = usesHugePages();
            size = Math.min(huge ? Math.max(size, FIRST_HUGE_CHUNK) & -HugePages.PAGE : size, budget.remaining());
            if (aligned > size / (huge ? 8 : 32)) {
                return take(aligned).asSlice(0, bytes);
            }
            chunk = take(size);
            chunkUsed = 0;
        }
        MemorySegment part = chunk.asSlice(chunkUsed, bytes);
        chunkUsed += aligned;
        return part;
    }

    private MemorySegment take(long bytes) {

        EVER_TAKEN.addAndGet(bytes);
        return bytes >= HugePages.PAGE && usesHugePages()
                ? release.arena().allocateOnHugePages(bytes)
                : release.arena().allocate(bytes, CACHE_LINE);
    }

    /** Maps a whole file for reading, until this is closed. */
    public MemorySegment map(FileChannel file) throws IOException {
        MemorySegment segment = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), release.arena());
        inUse.addAndGet(segment.byteSize());
        return segment;
    }

    /** Handed out and mapped. Unlike the size of the chunks, it does not depend on the order of the calls. */
    public long bytes() {
        return inUse.get();
    }

    public void requireOpen() {
        if (!release.arena().scope().isAlive()) {
            throw new IllegalStateException("The model is closed");
        }
    }

    /** The native bytes that this process holds. */
    public static long liveBytes() {
        return MachineMemory.nativeBytes();
    }

    private static void collectDroppedIfMany() {
        long live = liveBytes();
        if (live > COLLECT_AT.get()) {
            COLLECT_AT.set(2 * live);
            System.gc();
        }
    }

    @Override
    public void close() {
        cleanable.clean();
    }

    private record Release(CountedArena arena) implements Runnable {
        @Override
        public void run() {
            arena.close();

            COLLECT_AT.accumulateAndGet(Math.max(SMALLEST_COLLECTION, 2 * liveBytes()), Math::min);
        }
    }
}
