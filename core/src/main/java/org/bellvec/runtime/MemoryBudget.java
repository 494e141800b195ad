package org.bellvec.runtime;

import org.bellvec.common.MemoryLimitException;

/** What building one model may take, and has taken. Thread-safe. */
public final class MemoryBudget {
    private final long limit;
    private long used;

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /** Refuses at once if {@code bytes} more would pass the limit. */
    public synchronized void require(double bytes) {
        if (bytes > (double) (limit - used)) {
            throw new MemoryLimitException("The model", (double) used + bytes, "the memory limit", limit);
        }
    }

    public synchronized void take(long bytes) {
        require((double) bytes);
        used += bytes;
    }

    public synchronized long remaining() {
        return limit - used;
    }
}
